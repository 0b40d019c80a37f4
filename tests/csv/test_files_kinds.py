"""max_profit_csv on generated files in the shapes that markets and programs write.

A case is a file, with ~ for a line end; the arguments after the data; and what the file gives.
That is each symbol's prices in order, or an error, or with a select list in front, its rows.
"""

import itertools

import pytest
import shell

CAISO = "INTERVALSTARTTIME_GMT,INTERVALENDTIME_GMT,OPR_DT,OPR_HR,NODE_ID,NODE,LMP_TYPE,MW,GROUP"
ERCOT = "DeliveryDate,DeliveryHour,DeliveryInterval,SettlementPointName,SettlementPointType,SettlementPointPrice,DSTFlag"
PJM = "datetime_beginning_utc,datetime_beginning_ept,pnode_id,pnode_name,zone,total_lmp_da,congestion_price_da"
FIELDS_FIRST = "Price,Close,Close,Open,Open,Volume,Volume~Ticker,B,A,B,A,B,A~Date,,,,,,~"
TICKERS_FIRST = "Ticker,B,B,B,A,A,A~Price,Open,Close,Volume,Open,Close,Volume~Date,,,,,,~"
BY_FIELD = "2024-01-02,1,,2,,30,~2024-01-03,4,5,6,7,80,90"
BY_TICKER = "2024-01-02,2,1,30,,,~2024-01-03,6,4,80,7,5,90"
LONG_NAME = "Day-ahead price [EUR/MWh] in the original resolution as the exchange first published it for the bidding zone"
WIDE = "Date,Gold,Note,Tin,Zinc~2024-01-02,1,x,2,~2024-01-03,3,,NA,4"
BARS = "Date,Open,High,Low,Close,Adj Close,Volume~2024-01-02,2,3,1,2,2,9~2024-01-03,0,0,0.00,0,0,0~"


def rows(header, lines):
    """The lines under a header, with their numbers from 1 in place of @."""
    return "~".join([header, *(line.replace("@", str(n)) for n, line in enumerate(lines, 1))])


def caiso(nodes):
    return rows(CAISO, (
        f"2024-05-01T0{hour}:00:00-00:00,2024-05-01T0{hour + 1}:00:00-00:00,2024-04-30,{hour + 18},{node},{node},{part},@,{group}"
        for node in nodes for group, part in enumerate(["LMP", "MCC"], 1) for hour in (2, 1)
    ))  # fmt: skip


def hours(*numbers, name="Hour", date="2024-10-27"):
    return rows(f"Date,{name},Price", (f"{date},{number},@" for number in numbers))


def clocks(*cells):
    return rows("Date,Time,Price", (f"2024-01-02,{cell},@" for cell in cells))


def times(*cells):
    return rows("Date,Price", (f"{cell},@" for cell in cells))


def grid(header, *keys):
    """Each key on each of two days."""
    return rows(header, (f"2024-01-0{day},{key},@" for day in (2, 3) for key in keys))


def counted(header, *days):
    """The newest date comes first, and each has rows with these cells."""
    return rows(
        header, (f"2024-04-{20 - n},{cell},@" for n, cells in enumerate(days) for cell in cells)
    )


def paid(*cells, header="Close"):
    return "~".join([f"Date,{header}", *(f"2024-01-1{n},{cell}" for n, cell in enumerate(cells))])


def passing(**arguments):
    order = ["price", "time", "order", "mark", "symbol", "ask", "zone"]
    return "".join(f", {arguments[name]!r}" if name in arguments else ", NULL" for name in order)


def night(written, in_utc):
    """A case of these times on Berlin's longest day, which are those in UTC, row for row."""
    cells = (f"2024-10-27 {time.replace('_', ' ')}" for time in written.split())
    want = [f"{time}|{price}" for price, time in enumerate(in_utc.split(), 1)]
    want.sort(key=lambda row: (not row.startswith("23"), row))
    return times(*cells), passing(zone="Europe/Berlin"), (f"{CLOCK}, price", *want)


SERIES = {
    "sensors that never meet": ("entity_id,state,last_changed~b,1,2025-03-01T10:00:00.1Z~b,unknown,2025-03-01T11:00Z~a,2,2025-03-01T12:00Z", "", "a: 2; b: 1"),
    "a sensor that is never there": ("entity_id,state,last_changed~b,1,2025-03-01T10:00Z~a,unavailable,2025-03-01T12:00Z", "", "b: 1"),
    "names that differ only at their ends": (f"Date,{LONG_NAME} DE,{LONG_NAME} FR~2024-01-02,1,2", "", "! column 2 ('Day-ahead ... zone DE') or column 3 ('Day-ahead ... zone FR')"),
    "a second sensor far down": (rows("sensor,time,state", [f"a,{t},1" for t in range(600)] + ["b,600,2"]), "", ("count(DISTINCT symbol)", "2")),
    **{name: (f"Date,{name},Price~2024-01-02,x,1~2024-01-03,y,2", "", "x: 1; y: 2") for name in ["Series", "node", "Location ID", "Bidding zone", "REGIONID", "PriceArea", "Country Name"]},
    **{name: (f"Date,{name},Price~2024-01-02,x,1~2024-01-03,y,2", "", "1 2") for name in ["Time Zone", "Zone type", "In stock", "Contract", "Name"]},
    "names that take turns": ("t,Name,Price~1,x,1~2,y,2~3,x,3", "", "x: 1 3; y: 2"),
    "zones of time": ("Time,Zone,Price~2024-03-31 01:00,CET,1~2024-03-31 03:00,CEST,2", "", "1 2"),
    "numbered nodes": ("t,node,price~1,7,1~2,8,2~3,7,3~4,8,4", "", "7: 1 3; 8: 2 4"),
    "an area in square metres": ("Date,Area,Price~2024-01-02,70,1~2024-01-03,85,2", "", "1 2"),
    "one region": ("REGION,SETTLEMENTDATE,RRP~N1,2024/01/01 00:05:00,1~N1,2024/01/01 00:10:00,2", "", "1 2"),
    "the finer of two": ("t,zone,node,price~1,x,a,1~2,x,b,2~3,y,c,3", "", "a: 1; b: 2; c: 3"),
    "two that cross": ("t,zone,sensor,price~1,x,a,1~2,x,b,2~3,y,a,3", "", "! told apart by column 2 ('zone') or column 3 ('sensor') ... symbol_column"),
    "two that say the same": (grid("Date,Code,Name,Close", "2,x", "1,y"), "", "1: 2 4; 2: 1 3"),
    "a zone of several nodes": (rows(PJM, (f"1/13/2024 {h}:00:00 AM,1/13/2024 {h - 5}:00:00 AM,{node},@,0" for h in (6, 7) for node in ("51,A,E", "52,B,E", "60,C,W"))), passing(price="total_lmp_da", time=1), "51: 1 4; 52: 2 5; 60: 3 6"),
    "parts of one node's price": (caiso("N"), passing(price="MW", time=1), "LMP: 2 1; MCC: 4 3"),
    "nodes and parts": (caiso("NS"), passing(price="MW", time=1), "! column 5 ('NODE_ID'), column 6 ('NODE') or column 7 ('LMP_TYPE') ... symbol_column"),
    "nodes and parts, filtered": (caiso("NS"), passing(price="MW", time=1, symbol="node") + ") WHERE (json_extract(cells, '$.LMP_TYPE') = 'LMP'", "N: 2 1; S: 6 5"),
    "one point of many has two types": (rows(ERCOT, (f"01/13/2024,1,{i},{point},@,N" for i in (1, 2) for point in [*(f"P{n},RN" for n in range(40)), "LZ,LZ", "LZ,LZEW"])), "", "! 'SettlementPointName' ... 'SettlementPointType' ... symbol_column"),
    "a flag for the repeated hour": (rows("Date,HourEnding,SettlementPoint,Price,DSTFlag", (f"2024-11-03,02:00,{point},@,{flag}" for flag in "NY" for point in "AB")), "", "A: 1 3; B: 2 4"),
    "a name for the repeated hour": (rows("Time Stamp,Time Zone,Name,PTID,LBMP ($/MWHr),Losses", (f"2024-11-03 01:00,{zone},{name},@,0" for zone in ("EDT", "EST") for name in ("A,61757", "B,61754"))), "", "A: 1 3; B: 2 4"),
    "two unnamed columns": (grid("Date,Desk,Book,Close", "x,p", "x,q", "y,p", "y,q"), "", "! column 2 ('Desk') or column 3 ('Book') ... symbol_column"),
    "two unnamed that disagree": ("t,Desk,Book,Close~1,x,p,1~1,y,q,2~2,x,q,3~2,y,p,4", "", "! column 2 ('Desk') or column 3 ('Book')"),
    "the fifth column of words": (grid("Date,a,b,c,d,e,Close", "u,u,u,u,x", "u,u,u,u,y"), "", "x: 1 3; y: 2 4"),
    "a symbol on two exchanges": (grid("Date,Symbol,Exchange,Close", "A,x", "A,y"), "", "! column 2 ('Symbol') or column 3 ('Exchange')"),
    "one product in two zones": (grid("Date,Product,Zone,Close", "A,x", "A,y"), "", "! column 2 ('Product') or column 3 ('Zone')"),
    "two symbols in two zones": (grid("Date,Symbol,Zone,Close", "A,x", "A,y", "B,x"), "", "! column 2 ('Symbol') or column 3 ('Zone')"),
    "a symbol that changes its series": ("Day,Symbol,Series,Close~1,A,EQ,1~2,A,BE,2", "", "A: 1 2"),
    "strikes": (grid("Date,Strike,Close", "2.5", "3"), "", "! column 2 ('Strike') ... symbol_column"),
    "expiry dates": (grid("Date,Expiry,Close", "2024-03-15", "2024-06-21"), "", "! column 2 ('Expiry')"),
    "contracts by month": (grid("Date,Contract,Close", "Mar-24", "Jun-24"), "", "Jun-24: 2 4; Mar-24: 1 3"),
    "unnamed numbers": (grid("Date,Bus,Price", "4001", "4017"), "", "! column 2 ('Bus')"),
    "unnamed numbers that count": (grid("Date,Nr,Price", "1", "2"), "", "1 2 3 4"),
    "sides of trades": ("time,side,price~1,buy,1~1,sell,2~2,sell,3~2,buy,4", "", "1 2 3 4"),
    "sides under another name": ("time,symbol,type,price~1,A,buy,1~1,A,sell,2~2,A,sell,3~2,A,buy,4", "", "A: 1 2 3 4"),
    "series that share one date": ("Date,Desk,Price~2024-01-02,a,1~2024-01-03,a,2~2024-01-03,b,3~2024-01-04,b,4", "", "! told apart by column 2 ('Desk')"),
    "an event on a date": ("Date,Event,Price~2024-01-02,,1~2024-01-03,,2~2024-01-03,split,2~2024-01-04,,4", "", "1 2 2 4"),
    "nodes and parts at one time": ("t,Node,Part,Price~1,A,x,1~1,A,y,2~1,B,x,3~1,B,y,4", "", "! column 2 ('Node') or column 3 ('Part')"),
    "sides of a book": ("time,side,price~1,bid,1~1,ask,2~2,bid,3~2,ask,4", "", "ask: 2 4; bid: 1 3"),
    "ticks from many venues": (rows("time,symbol,venue,id,price", (f"{n // 4},A,v{n * n % 7},{n},@" for n in range(3000))), "", ("count(*), sum(price = seq), max(tiebreak)", "3000|3000|3")),
    "given": (grid("Date,Desk,Book,Close", "x,p", "y,q"), passing(symbol=" BOOK"), "p: 1 3; q: 2 4"),
    "given, of numbers": (grid("Date,Bus,Rate", "7", "9"), passing(symbol=2), "7: 1 3; 9: 2 4"),
    "said to be none": (grid("Date,Symbol,Close", "x", "y"), passing(symbol="0"), "1 2 3 4"),
    "given, but not there": (times("2024-01-02"), passing(symbol="Zone"), "! symbol_column 'Zone' is not in the file ... column 1 ('Date') or column 2 ('Price')"),
    "given twice": (times("2024-01-02"), passing(price=2, symbol=2), "! price_column and symbol_column are both column 2"),
    "written once": ("Symbol,Day,Close~B,1,~,2,1~,3,2~A,1,3~,2,4", "", "A: 3 4; B: 1 2"),
    "written once, unnamed": ("Firm,Day,Close~B,1,1~,2,2~A,1,3~,2,4", "", "! told apart by column 1 ('Firm') ... symbol_column"),
    "written once, unnamed, and given": ("Firm,Day,Close~B,1,1~,2,2~A,1,3~,2,4", passing(symbol="Firm"), "A: 3 4; B: 1 2"),
    **{f"{one} beside {other}": (f"t,symbol,price~1,{one},1~2,{other},2", "", "! may be one ... pass 2 as symbol_column") for one, other in [("Acme", "ACME"), ("Co.", "Co"), ("\uff21", "A"), ("Nestl\xe9", "Nestle\u0301")]},
    "two spellings that share a time": ("t,symbol,price~1,BCPC,1~2,BCPC,2~2,BCpC,3", "", "BCPC: 1 2; BCpC: 3"),
    "a second spelling without a price": ("t,symbol,price~1,A,1~2,a,", "", "A: 1"),
    "times of day for each node in turn": ("Time,Node,Price~0:30,a,1~23:30,a,2~0:30,b,3~23:30,b,4", "", "a: 1 2; b: 3 4"),
    "two series among many rows of one": (rows("t,Zone,Kind,Price", [*(f"{t},{zone},x,1" for t in range(12000) for zone in "AB"), *(f"{t},B,y,1" for t in (11000, 11001))]), "", "! column 2 ('Zone') or column 3 ('Kind')"),
    "more symbols than are sampled": (rows("t,Firm,Price", (f"{t},f{n},1" for t in (1, 2) for n in range(52_000))), "", ("count(DISTINCT symbol)", "52000")),
    "a few ties among many ticks": (rows("t,Venue,Price", (f"{t},v{(t * 7 + n) % 31},1" for t in range(120_000) for n in range(1 + (t % 25 == 0)))), "", ("count(symbol)", "0")),
    "written now and then": ("Symbol,Day,Close~B,1,1~,2,2~B,3,3~,4,4", "", "! line 3: the symbol is blank ... pass 1 as symbol_column"),
    "left out once": ("Symbol,Day,Close~A,1,1~B,1,2~,2,3", "", "! line 4: the symbol is blank"),
    "left out once, and given": ("Symbol,Day,Close~A,1,1~B,1,2~,2,3", passing(symbol=1), "3; A: 1; B: 2"),
    "chosen": (grid("Date,Zone,Bid,Ask", "x,1", "y,1"), "", ("DISTINCT symbol_column, ask_column", "Zone|Ask")),
    "none chosen": (times("2024-01-02"), "", ("symbol_column, ask_column", "0|0")),
    "ask given": ("t,a,b~1,5,6", passing(price="a", ask="b"), ("price, ask", "5|6")),
    "ask given, so no price": ("t,a,b~1,5,6", passing(ask="a"), ("price, ask", "6|5")),
    "two asks of one name": ("t,bid,a,a~1,5,6,7", passing(ask="a"), "! the ask could be in column 3 ('a') or column 4 ('a')"),
    "no ask": ("t,bid,ask~1,5,x", passing(ask=0), ("price, ask", "5|NULL")),
    "ask as the time": ("t,bid,ask~1,5,6", passing(time=1, ask="t"), "! time_column and ask_column are both column 1"),
}  # fmt: skip

WIDE_TABLES = {
    "fields first": (FIELDS_FIRST + BY_FIELD, "", "A: 5; B: 1 4"),
    "tickers first": (TICKERS_FIRST + BY_TICKER, "", "A: 5; B: 1 4"),
    "merged fields": (FIELDS_FIRST.replace("Close,Close,Open,Open,Volume,Volume", "Close,,Open,,Volume,") + BY_FIELD, "", "A: 5; B: 1 4"),
    "merged tickers": (TICKERS_FIRST.replace("B,B,B,A,A,A", "B,,,A,,") + BY_TICKER, "", "A: 5; B: 1 4"),
    "no headings": (",Adj Close,Adj Close,Close,Close~,A,B,A,B~Date,,,,~2024-01-02,1,2,3,4", "", "A: 3; B: 4"),
    "tickers that are numbers": ("Price,Close,Close~Ticker,7203,6758~Date,,~2024-01-02,1,2", "", "6758: 2; 7203: 1"),
    "a ticker without prices": ("Price,Close,Close~Ticker,A,B~Date,,~2024-01-02,,2", "", "B: 2"),
    "one ticker": ("Price,Close,Open~Ticker,A,A~Date,,~2024-01-02,1,2", "", "A: 1"),
    "one ticker, first": ("Ticker,brk-b,~Price,Open,Close~Date,,~2024-01-02,1,2", "", "brk-b: 2"),
    "one ticker, asked for": ("Price,Close,Open~Ticker,A,A~Date,,~2024-01-02,1,2", passing(price="*"), "A: 1"),
    "one ticker without a heading": (",Close,Open~,^N225,^N225~Date,,~2024-01-02,1,2", "", "^N225: 1"),
    **{f"{unit} is no ticker": (f"Date,Close,Open~,{unit},{unit}~2024-01-02,1,2", "", "1") for unit in ["EUR", "-", "Points", "$/t"]},
    "a row of units is no ticker": ("Date,Close~Unit,MWH~2024-01-02,1", "", "1"),
    "another field": (TICKERS_FIRST + BY_TICKER, passing(price="open"), "A: 7; B: 2 6"),
    "one ticker's column": (FIELDS_FIRST + BY_FIELD, passing(price=3), "5"),
    "tickers, asked for": (FIELDS_FIRST + BY_FIELD, passing(price="*"), "A: 5; B: 1 4"),
    "tickers chosen": (FIELDS_FIRST + BY_FIELD, "", ("DISTINCT price_column, time_column, symbol_column", "Close|Date|0")),
    "tickers with asks": (",Bid,Ask,Bid,Ask,Bid~,A,A,B,B,C~2024-01-02,1,2,3,4,5", "", ("symbol, price, ask", "A|1|2", "B|3|4", "C|5|NULL")),
    "tickers with an ask given": (FIELDS_FIRST + BY_FIELD, passing(ask="Open"), ("ask", "7", "2", "6")),
    "a ticker's cells": (TICKERS_FIRST + BY_TICKER, "", ("cells", '{"Date":"2024-01-03","Open":7,"Close":5,"Volume":90}', '{"Date":"2024-01-02","Open":2,"Close":1,"Volume":30}', '{"Date":"2024-01-03","Open":6,"Close":4,"Volume":80}')),
    "a ticker's bar of zeros": (",Open,High,Low,Close,Open,High,Low,Close~,A,A,A,A,B,B,B,B~2024-01-02,0,0,0,0,1,1,0,0", "", "B: 0"),
    "a ticker twice": ("Price,Close,Close~Ticker,A,A~2024-01-02,1,2", "", "! column 2 ('Close') or column 3 ('Close')"),
    "every candidate": (WIDE, "", "! the price could be in column 2 ('Gold'), column 4 ('Tin') or column 5 ('Zinc'); pass the one to use as price_column, or '*'"),
    "every column": (WIDE, passing(price="*"), "Gold: 1 3; Tin: 2; Zinc: 4"),
    "every column, by number": ("2024-01-02,1,2", passing(price="*"), "2: 1; 3: 2"),
    "every column but the index and the hour": (",Date,Hour,Close,Tin~0,2024-01-02,2,1,2~1,2024-01-02,1,3,4", passing(price="*"), "Close: 3 1; Tin: 4 2"),
    "a column that starts late": (rows("t,a,b", [f"{t},1," for t in range(600)] + ["600,1,2"]), passing(price="*"), ("count(DISTINCT symbol)", "2")),
    "a column with a bad cell": ("t,a,b~1,1,x~2,1,y~3,1,2", passing(price="*"), "! line 2: cannot read the price 'x'"),
    "names, units and codes": ("Monthly prices,,,~,Metals,,Grains~,Tin,Zinc,Rice~,($/mt),($/mt),($/mt)~,TIN,ZINC,RICE~1960M01,…,…,…~1960M02,1,…,2~1960M03,3,4,5", passing(price="*"), "Rice: 2 5; Tin: 1 3; Zinc: 4"),
    "months as names": ("Date,Mar-24,2024Q3~2024-01-02,1,2", passing(price="*"), "2024Q3: 2; Mar-24: 1"),
    "one name twice": ("t,a,a~1,2,3", passing(price="*"), "! column 3 has the name 'a' as another does"),
    "no numbers": ("Date,a,b~2024-01-02,x,y", passing(price="*"), "! found no price column"),
    "symbols in the rows too": (grid("Date,Symbol,Open,Close", "A,1", "B,1"), passing(price="*"), "! the rows hold several series too, told apart by column 2 ('Symbol')"),
    "a symbol column too": (WIDE, passing(price="*", symbol="Note"), "! the header names the symbols, and so would symbol_column"),
    "too many columns": ("1" + ",1" * 100_000, "", "! line 1: the row has more than 100000 cells"),
    "as many columns as can be": ("1" + ",1" * 99_999, passing(price="*"), ("count(DISTINCT symbol)", "99999")),
}  # fmt: skip

ROWS = {
    "a lost cell": ("t,Open,Close,Volume~1,1,2,90~2,3,80~3,4,5,70", "", "! line 3: the row that starts with '2' has 3 of 4 cells"),
    "two lost cells": ("t,Open,Close,Volume~1,1,2,90~2,3,80~3,4,70~4,4,5,70", "", "! line 3: the row that starts with '2'"),
    "a lost cell before a blank column": ("t,Close,Volume,Note~1,2,90,~2,80~3,5,70,", "", "! line 3: the row that starts with '2' has 2 of 4"),
    "a lost cell where lines end in a separator": ("t,Open,Close,Volume,~1,1,2,90,~2,3,80,~3,4,5,70,", "", "! line 3"),
    "a blank cell where lines end in a separator": ("t,Close,Volume,~1,2,,~2,3,~3,5,70,", "", "2 3 5"),
    "a download that breaks off": ("t,Close,Dividend~1,120.5,~2,125.5,0.2~3,12", "", "! line 4: the row that starts with '3'"),
    "a short last line that is complete": ("t,Close,Dividend~1,1,~2,2,0.2~3,3~", "", "1 2 3"),
    "a numbered row commented out": ("id,Date,Price~1,2024-01-02,1~# 2,2024-01-03,9~#3,2024-01-04,2", "", "1 2"),
    "a lost note": ("t,Close,Note~1,1,a~2,2~3,3,b", "", "! line 3"),
    "notes that are blank elsewhere": ("t,Close,Note~1,1,a~2,2~3,3,", "", "1 2 3"),
    "notes on some rows": ("t,Close,Note~1,1,a~2,2~3,3~4,4,b", "", "1 2 3 4"),
    "dividends on few rows": ("t,Close,Dividend~1,1,0.5~2,2~3,3", "", "1 2 3"),
    "a price that is blank elsewhere": ("Date,Close~2024-01-02,~2024-01-03,1~2024-01-04", "", "1"),
    "a quoted date and nothing more": ('Date,Close~"Jan 2, 2024",~"Jan 3, 2024",1', "", "1"),
    "rows that start like comments": ('Note,Date,Close~#1,"Jan 2, 2024",1~# on 2024-01-03, we closed~// x,2024-01-04,2~ok,2024-01-05,3~#,2024-01-06,4~# a,1,2', "", "1 2 3 4"),
    "symbols that start like comments": ("Symbol,Day,Close~A,1,1~#1,1,2~//,1,3", "", "#1: 2; //: 3; A: 1"),
    "only such rows": ("# Trades~No,Date,Close~#1,2024-01-02,1~#2,2024-01-03,2", "", ("json_extract(cells, '$.No')", "#1", "#2")),
    "rows commented out": ("Date,Open,Close~2024-01-02,1,1~#2024-01-03,9,9~// 2024-01-04,9,9", "", "1"),
    "prices commented out": ("Close,Date~1,2024-01-02~#9,2024-01-03", "", "1"),
    "footnotes in any cells": (times("2024-01-02") + "~Note:,provisional~,see above~1) est.,2nd try,,yes~2024 is not over~*,n/a", "", "1"),
    "a footnote beside an empty column": ("Date,Last,Bid~2024-01-02,,1~Note:,none today,x", "", "1"),
    "a footnote with a number": (times("2024-01-02") + "~Rows:,1", "", "! line 3: cannot read the time 'Rows:'"),
    "a last row that is misspelt": (times("2024-01-02") + "~2024-01-0x,seven", "", "! line 3: cannot read the time '2024-01-0x'"),
    "a row after a footnote": ("No,Date,Close~1,2024-01-02,1~Note,a,b~#2,2024-01-03,2", "", "! line 3"),
    "a bar of zeros": (BARS + "2024-01-04,1,1,0,0,0,5", "", "2 0"),
    "a bar of zeros, adjusted": (BARS, passing(price="Adj Close"), "2"),
    "a bar of zeros, and its volume": (BARS, passing(price="Volume"), "9 0"),
    "a bar of zeros in Chinese": ("日期,收盘价,最高价,最低价,开盘价~2024-01-02,0.0,0.0,0.0,0.0~2024-01-01,1,1,1,1", "", "1"),
    "a bar of zeros in letters": ("t,o,h,l,c~1,0,0,0,0~2,1,1,1,1", passing(price="c"), "1"),
    "a bar of zeros without names": ("2024-01-02,2,3,1,2~2024-01-03,0,0,0,0", "", "2"),
    "a bar of zeros that is settled": ("t,Open,High,Low,Close,Settle~1,0,0,0,0,5", passing(price="Settle"), "5"),
    "bars that go below zero": ("t,Symbol,Open,High,Low,Close~1,A,0,0,0,0~1,B,0,0,0,0~1,C,0,0,0,0~2,A,1,1,(1),1~2,B,1,1,1,1~2,C,-1,-1,-1,-1", "", "A: 0 1; B: 1; C: 0 -1"),
    "zero in every zone": ("t,SE1,SE2,SE3,SE4~1,1,1,1,1~2,0,0,0,0", passing(price="SE4"), "1 0"),
    "candles without names": ("1704153600000,2,4,1,3,900,1704153659999,8,70~1704153660000,3,3,2,2.5,800,1704153719999,9,60", "", "3 2.5"),
    "candles after a date and a time": ("2024.01.02,17:00,2,4,1,3,0~2024.01.02,17:01,3,3,,2,0", "", "3 2"),
    "four columns that are no bar": ("2024-01-02,2,4,1,3~2024-01-03,2,4,1,5", "", "! the price could be in column 2 (unnamed), column 3"),
    "ticks that look like a bar": ("20240102 170000123,1.5,1.75,0,0", "", "! the price could be in"),
    "pandas' numbers as names": ("0,1~1700000000,5~1700000060,6", "", "5 6"),
    "pandas' numbers over candles": (",0,1,2,3,4,5~0,1704153600000,2,4,1,3,900~1,1704153660000,3,3,2,2,80", "", "3 2"),
    "a first row that counts": ("0,1~1,5", "", "1 5"),
    "R's row names": ('"Date","Close"~"1",2024-01-03,5~"2",2024-01-02,6', "", ("cells", '{"1":2,"Date":"2024-01-02","Close":6}', '{"1":1,"Date":"2024-01-03","Close":5}')),
    "R's dates as row names": ("A.Open,A.Close~2024-01-02,5,6", "", "6"),
    "R's row names, quoted": ('"A","B"~"2024-01-02",5,6', passing(price="*"), "A: 5; B: 6"),
    "R's row names, with a blank name": ('"","Date","Value"~"1",2024-01-02,5~"2",2024-01-03,4', "", "5 4"),
    "a cell that was split in two": ("Kiedy,Ile~2024-01-02,5,6", "", "! line 2: the row has 3 cells"),
}  # fmt: skip

BOTH = "time, local_time"
CLOCK = "substr(time, 12, 5)"
TIMES = {
    "a blank time of day": (clocks("9:30", "", "9:31"), "", "! line 3: the time of day is blank"),
    "a blank time of day and no price": (clocks("9:30") + "~2024-01-02,,", "", "1"),
    "times of day that start late": (clocks(*[""] * 600, "9:30"), "", "! line 2: the time of day is blank"),
    "an offset": (clocks("04:00-05:00", "09:30-05:00"), "", (CLOCK, "09:00", "14:30")),
    "an offset that changes": (clocks("16:00-05:00", "16:00-04:00"), "", (CLOCK, "20:00", "21:00")),
    "an offset beside another kind": (clocks("04:00-05:00", "08:00Z"), "", (CLOCK, "08:00", "09:00")),
    "ranges that follow on": (clocks("00:00-06:00", "06:00-08:00"), "", (CLOCK, "00:00", "06:00")),
    "ranges of one length": (clocks("08:00-10:00", "11:00-13:00"), "", (CLOCK, "08:00", "11:00")),
    "a range that is no offset": (clocks("01:00-09:00", "12:00-20:00", "21:00-21:30"), "", (CLOCK, "01:00", "12:00", "21:00")),
    "ranges up to midnight": (times("2024-01-02 01:00-02:00", "2024-01-02 23:00-00:00"), "", (CLOCK, "01:00", "23:00")),
    "a column of AM and PM": ("Date,Time,Half,Price~2024-01-02,1:00,PM,1~2024-01-02,12:30,pm,2~2024-01-02,12:00,a.m.,3", "", (CLOCK, "00:00", "12:30", "13:00")),
    "AM and PM beside a date and time": ("Time,,Price~2024-01-02 1:00,PM,1~2024-01-02 2:00,AM,2", "", "2 1"),
    "AM and PM beside hours": ("Date,Hour,Half,Price~2024-01-02,1,PM,1~2024-01-02,12,PM,2~2024-01-02,2,AM,3", "", "3 2 1"),
    "a missing AM or PM": ("Date,Time,Half,Price~2024-01-02,1:00,PM,1~2024-01-02,2:00,,2", "", "! line 3: the time of day needs an AM or PM"),
    "sessions beside 24 hours": ("Date,Time,Session,Price~2024-01-02,11:30,PM,1~2024-01-02,14:00,PM,2", "", (CLOCK, "11:30", "14:00")),
    "seconds after milliseconds": (times(1600000000000, 1600003600000, 1600007200, 1600010800), "", "! line 4: the epoch times 1600007200 and 1600000000000 are in different units"),
    "milliseconds after seconds, newest first": (times(1600010800, 1600007200, 1600003600000), "", "! line 4: the epoch times"),
    "nanoseconds amid seconds": (times(1600000000.5, 1600000001000000000, 1600000002), "", "! line 3: the epoch times"),
    "finer units later": (times(1600000000, 1600000001000, 1600000002000000), "", "1 2 3"),
    "a unit for each symbol": ("time,symbol,price~1600000009,A,1~1600000000000,B,2", "", "A: 1; B: 2"),
    "milliseconds since 1970": (times(*(n * 2_600_000_000 for n in range(650))), "", ("sum(price = seq)", "650")),
    "hours": (hours(10, 1, 2), "", "2 3 1"),
    "hours are no prices": (hours(2, 1).replace("Price", "Value"), "", ("time, price, tiebreak", "2024-10-27|2|0", "2024-10-27|1|1")),
    "hours under a compact date": (hours(2, 3, 1, name="Ora", date="20241027").replace("Date", "Data"), "", "3 1 2"),
    "hours under an unnamed date": (hours(2, 3, 1, name="Hora").replace("Date", "When"), "", "3 1 2"),
    "a gas day": (hours(*range(6, 24), *range(6)), "", ("sum(price = seq)", "24")),
    "hour 24 first": (hours(24, *range(1, 24)), "", ("max(seq * (price = 1))", "24")),
    "hours in words": (hours("03 - 04", "02X", "H1", "02"), "", "3 4 2 1"),
    "periods": (hours(26, 25, 48, 3, name="Settlement Period"), "", "4 2 1 3"),
    "dates fall, hours rise": (rows("Date,Hour,Price", ["2024-01-03,1,@", "2024-01-03,2,@", "2024-01-02,1,@", "2024-01-02,2,@", "2024-01-02,2,@"]), "", "3 4 5 1 2"),
    "hours and intervals": (rows(ERCOT, (f"01/13/2024,{at},A,HU,@,N" for at in ["2,2", "1,4", "2,1", "1,1"])), "", "4 2 3 1"),
    "intervals of a repeated hour": (rows(ERCOT, (f"2024-11-03,{at},A,HU,@,N" for at in ["1,2", "2,1", "2,2", "2,1", "2,2", "3,1"])), "", "1 2 3 4 5 6"),
    "hour 25 in the night": (hours(1, 2, 25, 3, 4), "", "1 2 3 4 5"),
    "hour 25 in the night, newest first": (hours(4, 3, 25, 2, 1), "", "5 4 3 2 1"),
    "hour 25 among shuffled hours": (hours(1, 3, 25, 2, 4), "", "! line 4: this date has an hour 25"),
    "a blank hour": (hours(1, "", 2), "", "! line 3: cannot read the hour or period in column 2"),
    "a blank interval": ("Date,Hour,Interval,Price~2024-01-02,1,1,1~2024-01-02,1,,2", "", "! line 3: cannot read the hour or period in column 3"),
    "a blank hour on its own": (hours(1, 2) + "~2024-10-28,,3", "", "1 2 3"),
    "months": (times("2024M01", "2023M12"), "", ("time", "2023-12-01", "2024-01-01")),
    "quarters, unnamed": ("2024Q2,1~2024Q1,2", "", ("time", "2024-01-01", "2024-04-01")),
    "a quarter beside a date": ("When,Quarter,Price~2024-02-02,2024Q1,1", "", ("time", "2024-02-02")),
    "months as a spreadsheet shows them": (times("Dec-23", "Jan-24", "Feb-24"), "", ("time", "2023-12-01", "2024-01-01", "2024-02-01")),
    "days that look like months": (times("Jan-23", "Jan-24", "Jan-25"), "", "! could be days ... four digits"),
    "years first within a month": (times("24/01/15", "24/01/16"), "", "! pass 'ymd' as date_order"),
    "years first, month by month": (times("24/01/01", "24/02/01", "24/03/01"), "", "! pass 'ymd' as date_order"),
    "years first, shuffled": (times("24/02/15", "24/01/16", "24/02/01", "24/01/31"), "", "! pass 'ymd' as date_order"),
    "years first, given": (times("24/02/01", "24/1/5"), passing(order="ymd"), ("time", "2024-01-05", "2024-02-01")),
    "years first, month by month into the next": (times("23/11/01", "23/12/01", "24/01/01"), "", "! pass 'ymd' as date_order"),
    "years last, month by month": (times("31/01/20", "29/02/20", "31/03/20"), "", ("max(time)", "2020-03-31")),
    "years at either end, month by month": (times("15/01/20", "15/02/20", "15/03/20"), "", "! pass 'ymd' as date_order"),
    "years at either end, year by year": (times("31/12/20", "31/12/21"), "", "! pass 'ymd' as date_order"),
    "tiebreaks": ("t,symbol,price~1,B,1~1,A,2~1,B,3~2,B,4", "", ("symbol, tiebreak", "A|0", "B|0", "B|1", "B|0")),
    "tiebreaks in a repeated hour": (times(*(f"2024-10-27 {t}" for t in ["02:00", "02:30", "02:00", "02:30", "03:00"])), "", ("price, tiebreak", "! the clock goes back to '2024-10-27 02:00:00' ... time_zone ... from empty")),
    "tiebreaks in a repeated hour of one row": (times(*(f"2024-10-27 {t}" for t in ["02:00", "02:00", "03:00"])), "", ("price, tiebreak", "1|0", "2|1", "3|0")),
}  # fmt: skip

COUNTERS = {
    **{f"counting under {name}": (counted(f"Date,{name},Price", [1, 2, 3], [1, 2, 3]), "", "4 5 6 1 2 3") for name in ["Slot", "Time code", "Nr", "時刻コード", "Volume", ""]},
    "counting from 0": (counted("Date,Nr,Price", [0, 1], [0, 1]), "", "3 4 1 2"),
    "counting in reals": (counted("Date,Slot,Price", ["1.0", "2.0"], ["1.0", "2.0"]), "", "3 4 1 2"),
    "counting with decimal commas": (counted("Date,Nr,Price", *[['"1,0"', '"2,0"']] * 2), "", "3 4 1 2"),
    "hours in reals": (hours("2.0", "3.0", "1.0"), "", "3 1 2"),
    "fractions do not count": (counted("Date,Weight,Price", [1.5, 2.5], [1.5, 2.5]), "", "4 3 2 1"),
    "counting down": (counted("Date,Nr,Price", [3, 2, 1], [3, 2, 1]), "", "6 5 4 3 2 1"),
    "counting in any order": (counted("Date,Nr,Price", [2, 3, 1], [3, 1, 2]), "", "5 6 4 3 1 2"),
    "counting on days of two lengths": (counted("Date,Nr,Price", [1, 2], [1, 2, 3, 4]), "", "3 4 5 6 1 2"),
    "counting from amid the oldest date": (counted("Date,Nr,Price", [1, 2], [1, 2, 3], [2, 3]), "", "6 7 3 4 5 1 2"),
    "counting beside an unnamed price": (counted("Delivery day,Time code,Value", [1, 2], [1, 2]), "", "3 4 1 2"),
    "counting under compact dates": (counted("Date,Nr,Price", [1, 2], [1, 2]).replace("-", ""), "", "3 4 1 2"),
    "counting without a header": (counted("", [1, 2], [1, 2]), "", "3 4 1 2"),
    "counting above a footnote": (counted("Date,Nr,Price", [1, 2], [1, 2]) + "~Source: an exchange", "", "3 4 1 2"),
    "counting in a wide file": (counted("Date,Slot,Tokyo", [1, 2], [1, 2]), passing(price="*"), "Tokyo: 3 4 1 2"),
    "counting for each desk": (counted("Date,Nr,Desk,Price", *[["1,a", "1,b", "2,a", "2,b"]] * 2), "", "a: 5 7 1 3; b: 6 8 2 4"),
    "counting within hours": (counted("Date,Nr,Hour,Price", *[["1,1", "2,1", "1,2", "2,2"]] * 2), "", "5 6 7 8 1 2 3 4"),
    "counting twice": (counted("Date,a,b,Price", *[["1,1", "2,1", "1,2", "2,2", "1,3", "2,3"]] * 2), "", "7 8 9 10 11 12 1 2 3 4 5 6"),
    "counting far down": (counted("Date,Nr,Price", *[range(1, 289)] * 9), "", ("sum(tiebreak + 1 = json_extract(cells, '$.Nr'))", "2592")),
    "counting with gaps on every date": (counted("Date,Nr,Price", [1, 2, 4], [1, 3, 4]), "", "4 5 6 1 2 3"),
    "counting down with gaps": (counted("Date,Nr,Price", [4, 2, 1], [4, 3, 1]), "", "6 5 4 3 2 1"),
    "volumes that happen to rise": (counted("Date,Volume,Price", [1, 20, 400], [1, 30, 90]), "", "6 5 4 3 2 1"),
    "counting in a table that was melted": (rows("Date,variable,Price", (f"2024-04-{day},{n},@" for n in (1, 2) for day in (23, 22, 21))), "", "3 6 2 5 1 4"),
    "counting under the second date": (counted("Date,Nr,Price", [1, 2], [1, 2]).replace("~", "~2024-05-01,").replace("Date", "Published,Delivery date"), "", "3 4 1 2"),
    "counting under a date that is given": (counted("Date,Nr,Price", [1, 2], [1, 2]).replace("~", "~2024-05-01,").replace("Date", "Date,For"), passing(time="For"), "3 4 1 2"),
    "a rank does not hide the series": (counted("Date,Rank,Team,Price", ["1,a", "2,b"], ["1,b", "2,a"]), "", "a: 4 1; b: 3 2"),
    "counting beside a band of hours": (counted("Date,Nr,Band,Price", *[["1,low", "2,low", "3,peak", "4,peak"]] * 2), "", "5 6 7 8 1 2 3 4"),
    "slots of one date": (counted("Date,Slot,Price", [2, 1]), "", "2 1"),
    "the Dutch for a close": (counted("Datum,Slot,Volume", [7], [9]), "", "9 7"),
    "row numbers do not start again": (counted("Date,Nr,Price", [1, 2], [3, 4]), "", "4 3 2 1"),
    "flags do not count": (counted("Date,Buyer,Price", *[[0, 0, 1], [1, 0, 1]] * 2), "", "12 11 10 9 8 7 6 5 4 3 2 1"),
    "prices that count": ("Date,Close,Volume~2024-01-02,1,7~2024-01-02,2,7~2024-01-03,1,7~2024-01-03,2,7", "", "1 2 1 2"),
    "ids that count are symbols": (counted("Date,id,Price", [1, 2], [1, 2]), "", "1: 3 1; 2: 4 2"),
}  # fmt: skip

CURRENCIES = {
    "two signs": (paid("$10", "¥1500", "$10"), "", "! line 3: the currency is '¥' here, but '$' in other rows"),
    "two codes": (paid("10 USD", "11", "12 CAD"), "", "! line 4: the currency is 'CAD' here, but 'USD'"),
    "a sign that stands for two codes": (paid("$10", "11 USD", "12 CAD"), "", "! line 4"),
    "one currency in three ways": (paid("$10", "12 USD", "US$13", "-$1", "14"), "", "10 12 13 -1 14"),
    "a code and a longer one": (paid("5,USD", "6,USDT", header="Close,Currency"), "", "! line 3: the currency is 'USDT' here, but 'USD'"),
    "a name in words": (paid("5,Euro", "6,EURO", header="Close,Currency"), "", "5 6"),
    "a name in words beside signs": (paid("€5,Euro", "€6,Euro", header="Close,Currency"), "", "5 6"),
    "a name that is long": (paid(*["5,United States dollars at the prices of 2015"] * 2, header="Close,Currency"), "", "5 5"),
    "pence and pounds": (paid("500,GBp", "5.05,GBP", header="Close,Currency"), "", "! line 3: the currency is 'GBP' here, but 'GBp'"),
    "a column that settles a sign": (paid("$5,USD", "$6,CAD", header="Close,CURRENCY"), "", "! line 3"),
    "a sign against the column": (paid("5,USD", "¥600,USD", header="Close,Currency"), "", "! line 3"),
    "a column with gaps": (paid("5,EUR", "6,", "7,N/A", "€8,EUR", header="Close,Currency"), "", "5 6 7 8"),
    "a column that names what is priced": (paid("$5,BTC", "$6,BTC", header="Close,Currency"), "", "5 6"),
    "another currency without a price": (paid("5,EUR", ",DKK", "6,EUR", header="Close,Currency"), "", "5 6"),
    "an ask in another currency": (paid("$5,N/A", "$5,€6", header="Bid,Ask"), "", "! line 3"),
    "a currency for each symbol": (paid("A,$5,USD", "B,¥700,JPY", "A,$6,USD", "B,¥720,JPY", header="Symbol,Close,Currency"), "", "A: 5 6; B: 700 720"),
    "two for one of the symbols": (paid("A,$5", "B,¥700", "A,$6", "B,$7", header="Symbol,Close"), "", "! line 5"),
    "a currency for each column": (paid("$5,€7", "$6,€8", header="A,B"), passing(price="*"), "A: 5 6; B: 7 8"),
    "two in one of the columns": (paid("$5,€7", "$6,£8", header="A,B"), passing(price="*"), "! line 3"),
    "a currency for each ticker": (",Close,Currency,Close,Currency~,A,A,B,B~2024-01-02,1,USD,2,EUR~2024-01-03,3,USD,4,GBP", "", "! line 4: the currency is 'GBP' here, but 'EUR'"),
    "currencies as symbols": (grid("Date,Currency,Close", "USD", "EUR"), "", "EUR: 2 4; USD: 1 3"),
    "currencies that tell rows apart": (grid("Date,Symbol,Currency,Close", "A,USD", "A,EUR"), passing(symbol=2) + ") WHERE (json_extract(cells, '$.Currency') = 'EUR'", "A: 2 4"),
    "currency in circulation": (paid("1,700", "2,800", header="Price,Currency"), "", "1 2"),
}  # fmt: skip

LOCAL_TIMES = {
    "local times under offsets": (times("2024-02-01 00:00:00+09:00", "2024-02-01 09:30:00.5-03:30"), "", (BOTH, "2024-01-31 15:00:00|2024-02-01 00:00:00", "2024-02-01 13:00:00.5|2024-02-01 09:30:00.5")),
    "local times without offsets": (times("13.1.2024", "13.1.2024 9:30"), "", (BOTH, "2024-01-13|2024-01-13", "2024-01-13 09:30:00|2024-01-13 09:30:00")),
    "local times under a dash": (clocks("04:00-05:00", "09:30-05:00"), "", ("local_time", "2024-01-02 04:00:00", "2024-01-02 09:30:00")),
    "local times of day": (times("01:00+02:00"), "", (BOTH, "23:00:00|01:00:00")),
    "local times of numbers": (times(1700000000), "", ("local_time", "! the times are numbers")),
    "local times in a wide file": ("Date,A,B~2024-02-01 01:00+14:00,1,2", passing(price="*"), ("symbol, local_time", "A|2024-02-01 01:00:00", "B|2024-02-01 01:00:00")),
    "the market's day": (times(*(f"2024-06-01T0{hour}:00+02:00" for hour in range(4))).replace(",1~", ",10~").replace(",2~", ",20~").replace(",3~", ",50~").replace(",4", ",60"), ") GROUP BY date(local_time", ("date(local_time), max_profit(price, time)", "2024-06-01|50")),
    "Tokyo's months": (times(*(f"2024-{day} 00:00:00+09:00" for day in ["01-30", "01-31", "02-01", "02-02", "02-05"])), ") GROUP BY substr(local_time, 1, 7", ("max_profit(price, time)", "1", "2")),
}  # fmt: skip

BERLIN = passing(zone="Europe/Berlin")
NEW_YORK = passing(zone="America/New_York")
ENTSOE = times(*(f"26/10/2025 {start} - 26/10/2025 {end}" for start, end in itertools.pairwise(
    ["01:30:00", "02:00:00 (CEST)", "02:30:00 (CEST)", "02:00:00 (CET)", "02:30:00 (CET)", "03:00:00", "03:30:00"]
)))  # fmt: skip
ZONES = {
    "winter and summer": (times("2024-01-15 12:00", "2024-07-15 12:00"), BERLIN, (BOTH, "2024-01-15 11:00:00|2024-01-15 12:00:00", "2024-07-15 10:00:00|2024-07-15 12:00:00")),
    "an offset as the zone": (times("2024-07-15 12:00"), passing(zone="+09:00"), ("time, time_zone", "2024-07-15 03:00:00|+09:00")),
    "no zone": (times("2024-07-15 12:00"), "", ("time_zone", "NULL")),
    "an unknown zone": (times("2024-07-15 12:00"), passing(zone="Berlin"), "! the time_zone 'Berlin' is unknown"),
    "an offset wins": (times("2024-07-15T12:00Z"), BERLIN, (BOTH, "2024-07-15 12:00:00|2024-07-15 14:00:00")),
    "dates alone in a zone": (times("2024-07-15", "2024-07-16"), NEW_YORK, (BOTH, "2024-07-15|2024-07-15", "2024-07-16|2024-07-16")),
    "hours in a zone": (hours(2, 1), BERLIN, ("time, price", "2024-10-27|2", "2024-10-27|1")),
    "numbers in a zone": (times(1700000000), BERLIN, ("time", "1700000000")),
    "a date among times": (times("2024-07-15", "2024-07-15 01:00"), BERLIN, (BOTH, "2024-07-14 22:00:00|2024-07-15 00:00:00", "2024-07-14 23:00:00|2024-07-15 01:00:00")),
    "times of day in a zone": (times("09:30"), BERLIN, "! line 2: the time '09:30' has no date"),
    "a skipped time": (times("2025-03-30 01:30", "2025-03-30 02:30"), BERLIN, "! line 3: the time '2025-03-30 02:30:00' never happened"),
    "a skipped time without a price": ("Time,Price~2025-03-30 01:00,1~2025-03-30 02:00,~2025-03-30 03:00,2", BERLIN, (CLOCK, "00:00", "01:00")),
    "two runs of an hour": night("01:30 02:00 02:30 02:00 02:30 03:00", "23:30 00:00 00:30 01:00 01:30 02:00"),
    "two runs, newest first": night("03:00 02:30 02:00 02:30 02:00 01:30", "02:00 01:30 01:00 00:30 00:00 23:30"),
    "two runs of one row": night("01:00 02:00 02:00 03:00", "23:00 00:00 01:00 02:00"),
    "two runs of one row, newest first": night("03:00 02:00 02:00 01:00", "02:00 01:00 00:00 23:00"),
    "two runs with holes": night("02:15 02:45 02:00 02:30", "00:15 00:45 01:00 01:30"),
    "two runs, sorted by the clock": night("02:00 02:00 02:15 02:30 02:30", "00:00 01:00 00:15 00:30 01:30"),
    "one run": night("02:00 02:30", "00:00 00:30"),
    "a late tick in one run": night("02:10 02:21 02:20 02:55", "00:10 00:21 00:20 00:55"),
    "ticks that share a time in one run": night("02:10:05 02:10:05 02:10:05 02:20:00", "00:10 00:10 00:10 00:20"),
    "ticks that share a time in two runs": night("02:10 02:10 02:40 02:05 02:05", "00:10 00:10 00:40 01:05 01:05"),
    "two runs, only the first marked": night("02:00_CEST 02:30_CEST 02:00 02:30", "00:00 00:30 01:00 01:30"),
    "two runs, one row marked": night("02:00 02:30 02:00_(CET) 02:30", "00:00 00:30 01:00 01:30"),
    "a marked second run, and then no mark": night("01:30 02:00_(CET) 02:30 03:00", "23:30 01:00 01:30 02:00"),
    "two runs, marked the other way": night("02:00_CET 02:00_CEST", "01:00 00:00"),
    "two rows of one marked time": night("02:00_CEST 02:00_CEST", "00:00 00:00"),
    "two runs of each symbol": (rows("Time,Symbol,Price", (f"2024-10-27 02:00,{symbol},@" for symbol in "ABAB")), BERLIN, (f"symbol, {CLOCK}, price, tiebreak", "A|00:00|1|0", "A|01:00|3|0", "B|00:00|2|0", "B|01:00|4|0")),
    "three rows of a repeated time": (times(*["2024-10-27 02:00"] * 3), BERLIN, "! line 4: this time happens twice"),
    "three runs of an hour": (times(*(f"2024-10-27 02:{minute}:01" for minute in (10, 40, 25, 55, 30, 50))), BERLIN, "! line 6: this time happens twice"),
    "abbreviations around a clock change": (ENTSOE, BERLIN, (CLOCK, "23:30", "00:00", "00:30", "01:00", "01:30", "02:00")),
    "the end of a long cell": (times(f"{'26/10/2025 01:30:00 - ' * 5}02:00:00 (see note)"), "", "! line 2: cannot read the time '26/10/2025 ... 02:00:00 (see note)'; write it"),
    "abbreviations without a zone": (ENTSOE, "", "! line 2: ... CEST ... time_zone"),
    "abbreviations in their own column": (clocks("09:30 EST"), NEW_YORK, (BOTH, "2024-01-02 14:30:00|2024-01-02 09:30:00")),
    "abbreviations in their own column, without a zone": (clocks("09:30 EST"), "", "! line 2: ... EST ... time_zone"),
    "abbreviations passed over": (clocks("09:30 EST"), passing(time="Date"), ("time", "2024-01-02")),
    "abbreviations beside the date": ("Date,Close,Quote time~2024-01-02,1,2024-01-03 09:30 EST", "", ("time", "2024-01-02")),
    "another zone's abbreviation": (times("2024-01-02 09:30 EST"), BERLIN, "! line 2: ... EST ... 'Europe/Berlin'"),
}  # fmt: skip

CELLS = {
    "numbers, marks and text": ('Date;Close;Volume;Gap;Note~2024-01-02;1,5 €;1.200;n/a;"a ""b""\\\n\x01"', "", ("cells", r'{"Date":"2024-01-02","Close":1.5,"Volume":1200,"Gap":null,"Note":"a \"b\"\\\u000a\u0001"}')),
    "codes": ("t,price,Symbol,Node,Code,n~1,5,000973,NA,12345E107,007~2,5,7203,-1,,NA", "", ("cells", '{"t":1,"price":5,"Symbol":"000973","Node":"NA","Code":"12345E107","n":7}', '{"t":2,"price":5,"Symbol":7203,"Node":-1,"Code":null,"n":null}')),
    "codes in a column that is given": ("t,price,x~1,5,1.50", passing(symbol="x"), ("cells", '{"t":1,"price":5,"x":"1.50"}')),
    "figures are no codes": ("t,Stock Price,Market Cap,Zone Load~1,5.50,2.50,1.50", "", ("cells", '{"t":1,"Stock Price":5.5,"Market Cap":2.5,"Zone Load":1.5}')),
    "no names": ("1,5,x", "", ("cells", '{"1":1,"2":5,"3":"x"}')),
    "names that are blank or taken": ("t,price,,a,a,~1,5,x,y,z,", "", ("cells", '{"t":1,"price":5,"3":"x","a":"y","5":"z"}')),
    "a name that is an earlier column's number": ("Date,Close,,3~2024-01-02,1,x,y", "", ("cells", '{"Date":"2024-01-02","Close":1,"3_":"x","3":"y"}')),
    "a number that is an earlier column's name": ("Date,Close,5,5_,,5~2024-01-02,1,w,x,y,z", "", ("cells", '{"Date":"2024-01-02","Close":1,"5":"w","5_":"x","5__":"y","6":"z"}')),
    "a ticker's field with the time's name": ("Date,Close,Date,Close,Date~,A,A,B,B~2024-01-02,5,6,7,8", "", ("cells", '{"Date":"2024-01-02","Close":5,"3":6}', '{"Date":"2024-01-02","Close":7,"5":8}')),
    "pandas' numbers beside its index": (",0,1~7,1700000000,5", "", ("cells", '{"1_":7,"0":1700000000,"1":5}')),
    "a mark from the other cells": ('t,price,v~1,5,"1,200"~2,6,"1,200,000"', "", ("json_extract(cells, '$.v')", "1200", "1200000")),
    "marks that disagree": ('t,price,v~1,5,"1,5"~2,6,2.5', "", ("cells", '{"t":1,"price":5,"v":1.5}', '{"t":2,"price":6,"v":2.5}')),
    "a plain number": ("t,price,v~1,5,1.234", "", ("cells", '{"t":1,"price":5,"v":1.234}')),
    "an open mark": ('t,price,v~1,5,"1,200"', "", ("cells", "! line 2: for cells, the number '1,200' in column 3 ... decimal_mark")),
    "a point beside hundreds": ("t|price|v~1|5|1.234~2|6|345", "", ("cells", "! '1.234' in column 3")),
    "an open mark, not selected": ('t,price,v~1,5,"1,200"', "", "5"),
    "a number that is too large": ("t,price,v~1,5,1e999", "", ("cells", '{"t":1,"price":5,"v":"1e999"}')),
}  # fmt: skip

ADJUSTED = "Close,Adj Close"
SPLITS = {
    "a split": (paid("400,100", "404,101", "103,103", header=ADJUSTED), "", "! line 4: the ratio of 'Close' to 'Adj Close' ... price_column"),
    "a reverse split, newest first": ("Date,Close,adjclose~2024-01-04,50,50~2024-01-03,5,50", "", "! line 2: the ratio"),
    **{f"a split under {name}": (f"Date,Close,{name}~2024-01-02,20,10~2024-01-03,11,11", "", f"! line 3: the ratio of 'Close' to '{name}'") for name in ["closeadj", "Split Adjusted Close", "ACME.Adjusted"]},
    "a flag is no adjusted close": ("Date,Close,Adjusted~2024-01-02,10,1~2024-01-03,12,1", "", "10 12"),
    "nor is a dividend": ("Date,Close,Adjusted Dividend~2024-01-02,10,1~2024-01-03,10,2", "", "10 10"),
    "a split behind a gap": (paid("400,100", "404,", ",", "103,103", header=ADJUSTED), "", "! line 5: the ratio"),
    "a dividend of a tenth": (paid("110,100", "100,100", header=ADJUSTED), "", "110 100"),
    "a little more": (paid("111,100", "100,100", header=ADJUSTED), "", "! line 3: the ratio"),
    "many dividends": (paid("125,100", "116,100", "108,100", "100,100", header=ADJUSTED), "", "125 116 108 100"),
    "a ratio for each symbol": (grid("Date,Symbol,Adj Close,Close", "A,1", "B,1").replace("A,1,3", "A,3,3").replace("B,1,4", "B,2,4"), "", "A: 1 3; B: 2 4"),
    "a split of one ticker": (",Adj Close,Adj Close,Close,Close~,A,B,A,B~2024-01-02,1,2,1,4~2024-01-03,1,2,1,2", "", "! line 4: the ratio"),
    "only an adjusted close": (paid("1,400", "2,103", header="Adj Close,Open"), "", "1 2"),
    "announcements": ("Date,Open,Close~2024-02-12,1,3~2024-02-09,0.24 Dividend~2024-02-09,1,2~2024-02-08,4:1 Stock Split~2024-02-08,1,1", "", "1 2 3"),
    "an announcement in the price's place": (paid("5", "0.24 Dividend", "6"), "", "5 6"),
}  # fmt: skip


def days(count, clocks, header="Time,Price", first=26):
    return rows(
        header, (f"2024-10-{first + n} {clock},@" for n in range(count) for clock in clocks)
    )


def backwards(text):
    header, *lines = text.split("~")
    return "~".join([header, *reversed(lines)])


def ending(date, *numbers, name="Hour Ending"):
    return hours(*(f"{number:02}:00" for number in numbers), name=name, date=date)


LATE = [f"{hour % 24}:00" for hour in range(1, 25)]
IN_ORDER = "sum(price = seq), max(time)"
CHICAGO = passing(zone="America/Chicago")
MIDNIGHTS = {
    "daily bars": (times("2024-02-01 00:00:00+09:00", "2024-02-02 00:00:00+09:00"), "", (BOTH, "2024-02-01|2024-02-01", "2024-02-02|2024-02-02")),
    "daily bars across a clock change": (times("2024-03-08 00:00-05:00", "2024-03-11 00:00-04:00"), BERLIN, ("time", "2024-03-08", "2024-03-11")),
    "daily bars with a column of midnights": ("Date,Time,Close~2024-02-01,00:00,1~2024-02-02,12:00 AM,2", NEW_YORK, ("time", "2024-02-01", "2024-02-02")),
    "one daily bar": (times("2024-02-01 00:00:00+09:00"), "", ("time", "2024-02-01")),
    "one midnight": ("Time,Close~2024-02-01 00:00:00+09:00,1", "", ("time", "2024-01-31 15:00:00")),
    "midnights, and then another time": (times("2024-02-01 00:00+09:00", "2024-02-02 00:00+09:00") + "~2024-02-02 00:01+09:00,", "", ("time", "2024-01-31 15:00:00", "2024-02-01 15:00:00")),
    "days that end at 00:00": (days(2, LATE), "", (IN_ORDER, "48|2024-10-28 00:00:00")),
    "days that end at 00:00, newest first": (backwards(days(2, LATE)), "", (IN_ORDER, "48|2024-10-28 00:00:00")),
    "a long day that ends at 00:00": (days(1, ["1:00", "2:00", *LATE[1:]], first=27), BERLIN, (IN_ORDER, "25|2024-10-27 23:00:00")),
    "days that end at 00:00 with an offset": (days(1, [f"{clock}:00+09:00" for clock in LATE]), "", (IN_ORDER, "24|2024-10-26 15:00:00")),
    "days that end at 00:00 for each symbol": (days(2, [f"{clock},{name}" for clock in LATE for name in "AB"], "Time,Node,Price"), "", ("count(*), min(time), max(time)", "96|2024-10-26 01:00:00|2024-10-28 00:00:00")),
    "twelve rows before a midnight": (days(1, ["1:07", *LATE[12:]]), "", (IN_ORDER, "13|2024-10-27 00:00:00")),
    "eleven rows before a midnight": (days(1, LATE[12:]), "", (IN_ORDER, "0|2024-10-26 23:00:00")),
    "another day starts at 00:00": (days(1, LATE) + "~2024-10-27 0:00,25~2024-10-27 1:00,26", "", ("min(time)", "2024-10-26 00:00:00")),
    **{f"hours under {name}": (ending("2024-01-02", 1, 24, name=name), "", ("time", "2024-01-02 00:00:00", "2024-01-02 23:00:00")) for name in ["Hour Ending", "HourEnding", "HE", "hour_end"]},
    "hours that begin": (ending("2024-01-02", 1, name="Hour Beginning"), "", ("time", "2024-01-02 01:00:00")),
    "endings that are no whole hours": (hours("01:00", "01:30", name="HE"), "", (CLOCK, "01:00", "01:30")),
    "endings as ranges": (hours("01:00-02:00", "02:00-03:00", name="HE"), "", (CLOCK, "01:00", "02:00")),
    "endings when clocks go back": (ending("2024-11-03", 1, 2, 2, 3), CHICAGO, (f"{CLOCK}, price", "05:00|1", "06:00|2", "07:00|3", "08:00|4")),
    "endings when clocks go forward": (ending("2024-03-10", 1, 2, 4), CHICAGO, (CLOCK, "06:00", "07:00", "08:00")),
    "endings whose start was skipped": (ending("2024-03-10", 1, 3, 4), CHICAGO, (CLOCK, "06:00", "07:00", "08:00")),
}  # fmt: skip

GROUPS = [SPLITS, MIDNIGHTS]
GROUPS += [SERIES, WIDE_TABLES, ROWS, TIMES, COUNTERS, CURRENCIES, LOCAL_TIMES, ZONES, CELLS]
CASES = {name: case for group in GROUPS for name, case in group.items()}
assert len(CASES) == sum(map(len, GROUPS))


def query_and_rows(number, arguments, want):
    source = f"FROM max_profit_csv(readfile('{number}.csv'){arguments});"
    if isinstance(want, tuple):
        return f"SELECT {want[0]} {source}", list(want[1:])
    if want.startswith("! "):
        return f"SELECT count(*) {source}", [want]
    series = [part.rpartition(": ") for part in want.split("; ")]
    lines = [f"{name or 'NULL'}|{price}" for name, _, prices in series for price in prices.split()]
    return f"SELECT symbol, price {source}", lines


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """All the cases run in one shell."""
    folder = tmp_path_factory.mktemp("kinds")
    queries, wanted = [], []
    for number, (text, arguments, want) in enumerate(CASES.values()):
        (folder / f"{number}.csv").write_bytes(text.replace("~", "\n").encode())
        query, lines = query_and_rows(number, arguments, want)
        queries.append(query)
        wanted.append(lines)
    got = shell.run_cases([shell.Case(0, query) for query in queries], folder)
    return dict(zip(CASES, zip(queries, got, wanted, strict=True), strict=True))


@pytest.mark.parametrize("kind", CASES)
def test_kind(outcomes, kind):
    query, got, want = outcomes[kind]
    shell.check(CASES[kind][0][:2000].replace("~", "\n") + "\n" + query, got, want)
