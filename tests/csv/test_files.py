"""max_profit_csv, on a small file of each kind."""

import datetime
import gzip
import random

import pytest

PLAIN = "Date,Close\n2024-01-12,7\n2024-01-13,1.5\n2024-01-14,1005\n"
ROWS = ["2024-01-12|7", "2024-01-13|1.5", "2024-01-14|1005"]
BODY = PLAIN.removeprefix("Date,Close\n")


def table(header, row, separator=","):
    """The three rows, in a layout that `row` gives by a template."""
    cells = [(12, "7"), (13, "1.5"), (14, "1005")]
    lines = [header] if header else []
    lines += [row.format(day=day, date=f"2024-01-{day}", price=price) for day, price in cells]
    return "\n".join(lines).replace(",", separator) + "\n"


SAME_ROWS = {
    "comma": PLAIN,
    "semicolon": PLAIN.replace(",", ";"),
    "tab": PLAIN.replace(",", "\t"),
    "bar": PLAIN.replace(",", "|"),
    "separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "spaces": PLAIN.replace(",", " , "),
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "trailing separator in rows only": "Date,Close\n" + BODY.replace("\n", ",\n"),
    "quoted": table('"Date","Close","Note"', '"{date}", "{price}" ,"a ""b"",\nc"'),
    "quotes amid a cell": table("Date,Close,Note", '{date},{price},"5" disk 3"'),
    "lines quoted again": table('"Date,""Close"""', '"{date},""{price}"""'),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.rstrip(),
    "control-Z": PLAIN + "\x1a",
    "BOM": PLAIN.encode("utf-8-sig"),
    "UTF-16 LE": ("\ufeff📈 Kurse\n" + PLAIN).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "UTF-16 with broken pairs": ("\ud800x\udc00\ud800\ue000\n" + PLAIN).encode(
        "utf-16", "surrogatepass"
    )
    + b"x",
    "Windows-1252": table("Été\nDate,Close,Émetteur", "{date},{price},Société—").encode("cp1252"),
    "a name in Windows-1252": table("Date,Ouv.,Clôture", "{date},3,{price}").encode("cp1252"),
    "Shift JIS": table("Date,Close,備考", "{date},{price},表示").encode("cp932"),
    "ill-formed UTF-8": PLAIN.encode() + b"# \xc0\x80 \xed\xa0\x80 \xf4\x90\x80\x80 \xf8 \xe2\x82",
    "titles": "Prices, daily\nExported,2024-02-01\nRows,3\n\n" + PLAIN,
    "title without a header": "Prices\n2024\n" + BODY,
    "comments": '# say "hi\n// more\nDate,Close\n# 2024-01-01,99\n' + BODY + "#done? yes",
    "header in a comment": table("# date,open,close", "{date},3,{price}"),
    "number sign as a name": table("#,Date,Close", "{day},{date},{price}"),
    "blank rows": PLAIN.replace("\n", "\n\n,\n  \n"),
    "footer": PLAIN + "Source: an exchange\nAll rights reserved\n",
    "footer with separators": PLAIN + 'Source: an exchange,,\n"Data is late, as ever"\n',
    "title with a date": "2024-02-01,Daily report\n" + PLAIN,
    "notes under the header": PLAIN.replace("Close\n", "Close\nlast update,2024-02-01 16:00\n"),
    "number as a name": "Date,7203\n" + BODY,
    "pandas series": ",0\n" + BODY,
    "pandas index": table(",Date,Value", "{day},{date},{price}"),
    "empty last": table("Date,Bid,Last,Close", '{date},{price},,"0,0"'),
    "exact name first": table("date,price,last_seen,Close of Friday", "{date},{price},1,2"),
    "words under a price name": table("Date,PriceArea,EUR", "{date},DK1,{price}"),
    "UTF-8 cut short": PLAIN.encode() + b"# \xe2(\xf0\x9f \xbf",
    "spaces of other scripts": table("Date,Close", "\u3000{date}\ufeff,\u2009{price}\0"),
    "stray control character": "\x1b[1mPrices\x1b[0m\n" + PLAIN,
    "comments without spaces": "#a,b\n#x\t1\n#1,2\n" + PLAIN + "#last,word\n#",
    "names in other brackets": table("Date,Close[EUR],Price\uff08€\uff09", "{date},{price},3"),
    "name before an id": table(
        "Date,Price ID,Price Time,Price Date,Price in EUR", "{date},1,x,y,{price}"
    ),
    "unnamed prices": table(",", "{date},{price}"),
    "two-digit years and names": table("Date,Close", "{day}-Jan-24,{price}"),
    "two-digit years, no order": "13/01/24,1.5\n12/01/24,7\n14/01/24,1005\n",
    "time in a price's name": table("Date,Time,Close", "{date},soon,{price}"),
    "header again": PLAIN.replace("2024-01-14", "Date,Close\n2024-01-14"),
    "header rows": table("Price,Close,High\nTicker,X,X\nDate,,", "{date},{price},3"),
    "group row and units": table("Key,Prices,\nDate,Open,Close\n,USD,USD", "{date},3,{price}"),
    "no header": BODY,
    "capitals": table("<DATE>,<OPEN>,<CLOSE>", "{date},3,{price}"),
    "German": table("Datum,Eröffnung,Schlusskurs", "{date},3,{price}", ";"),
    "Russian": table("ДАТА,ОБЪЁМ,ЦЕНА", "{date},3,{price}"),
    "Chinese": table("日期,开盘,收盘(元)", "{date},3,{price}"),
    "unknown names": table("Kiedy,Ile,Co", "{date},{price},x"),
    "close before others": table(
        "Adj Close,Prev Close,Price,Last,Close,Date", "{price},2,3,4,{price},{date}"
    ),
    "last before price": table("date,price,bid,lastPrice,close %", "{date},1,2,{price},3"),
    "price before bid": table("date,bid price,price (EUR per MWh)", "{date},1,{price}"),
    "start before end": table("Date to,Date from,Close", "2025-01-01,{date},{price}"),
    "start without names": table("", "{date},2025-01-01,{price}"),
    "date before epoch": table("unix,date,close", "17000000{day},{date},{price}"),
    "newest first": "Date,Close\n" + "".join(reversed(BODY.splitlines(True))),
    "no order": "Date,Close\n2024-01-13,1.5\n2024-01-12,7\n2024-01-14,1005\n",
    "currency": table("Date,Close", "{date},${price}"),
    "thousands comma": PLAIN.replace("1005", '"1,005"'),
    "thousands space": PLAIN.replace("1005", "1 005"),
    "thousands apostrophe": PLAIN.replace("1005", "1'005"),
    "decimal comma, thousands dot": "Date;Close\n2024-01-14;1.005\n2024-01-13;1,5\n2024-01-12;7\n",
    "exponent": PLAIN.replace("1.5", "15E-1"),
    "missing": PLAIN
    + "".join(f"2024-02-01,{m}\n" for m in ["null", "NA", "N/A", "NaN", "#N/A", ".", "-", ""]),
    "year first": table("Date,Close", "2024/1/{day},{price}"),
    "day first": table("Date,Close", "{day}.01.2024,{price}"),
    "month first": table("Date,Close", "1/{day}/2024,{price}"),
    "two-digit years": table("Date,Close", "{day}/01/24,{price}"),
    "month names": table("Date,Close", '"Jan {day}, 2024",{price}'),
    "range": table("Period,Close", "{date} - 2024-02-01,{price}"),
}

# Each is a file, the columns to show, the arguments after the data, and the rows.
CHOSEN = "DISTINCT price_column, time_column, date_order, decimal_mark"
HOUR = "2024-10-27 {}"
REPEATED_HOUR = ["01:30", "02:00", "02:30", "02:00", "02:30", "03:00"]


def priced(times):
    return "".join(f"{time},{price}\n" for price, time in enumerate(times, 1))


OTHER_ROWS = {
    "minus signs": ("1,\u22122\n2,(3)\n3,0\n", "price", "", ["-2", "-3", "0"]),
    "AM and PM": ("1/13/24 1:00 PM,2\n1/13/24 12:00 AM,1\n", "time", "", ["2024-01-13 00:00:00", "2024-01-13 13:00:00"]),
    "offsets": ("2024-10-27T02:15+01:00,2\n2024-10-27T02:30+02:00,1\n", "time", "", ["2024-10-27 00:30:00", "2024-10-27 01:15:00"]),
    "epoch": ("5.5,1700000060000\n4.5,1700000000000\n", "time, price", "", ["1700000000000|4.5", "1700000060000|5.5"]),
    "day numbers": ("day,volume,price\n2,9,5\n1,9,4\n", "time, price", "", ["1|4", "2|5"]),
    "one row": ("1,5", "*", "", ["NULL|1|5|NULL|1"]),
    "times of day": ("10:00,2\n9:30,1\n", "time", "", ["09:30:00", "10:00:00"]),
    "date and time apart": ("Time,Date,Close\n9:30,13/01/2024,2\n0:00,13/01/2024,1\n", "time", "", ["2024-01-13 00:00:00", "2024-01-13 09:30:00"]),
    "time column given": ("Date,Time,Close\n2024-01-13,00:00-01:00,2\n", "time", ", NULL, 'time'", ["2024-01-13 00:00:00"]),
    "compact date and time": ("<DATE>,<TIME>,<CLOSE>\n20240113,093000,2\n", "time", "", ["2024-01-13 09:30:00"]),
    "compact without names": ("20240113,09:30,2\n", "time", "", ["2024-01-13 09:30:00"]),
    "hours as ranges": ("2024-01-13 08:00-09:00,1\n2024-01-13 14:00-15:00,2\n", "time", "", ["2024-01-13 08:00:00", "2024-01-13 14:00:00"]),
    "offsets like ranges": ("2024-01-13 04:00-05:00,1\n2024-01-13 05:00-05:00,2\n", "time", "", ["2024-01-13 09:00:00", "2024-01-13 10:00:00"]),
    "short compact times": ("Date,Trade time,Close\n2024-01-13 00:00:00,1000,2\n2024-01-13 00:00:00,930,1\n", "time", "", ["2024-01-13 09:30:00", "2024-01-13 10:00:00"]),
    "date given, time unreadable": ("Date,Time,Close\n2024-01-13,9:30 ET,2\n", "time", ", NULL, 'Date'", ["2024-01-13"]),
    "compact dates": ("Date,Close\n20240102,2\n20231229,1\n", "time", "", ["20231229", "20240102"]),
    "symbols with a number sign": ("Symbol,Day,Close\n#A,1,2\n#note,none\nB,1,3\n", "symbol", "", ["#A", "B"]),
    "symbol before instrument": ("Day,Instrument,symbol_id,Close\n1,FUT,A,2\n", "symbol", "", ["A"]),
    "numbers as symbols": ("Day,Code,Close\n1,72,1\n1,67,2\n2,72,3\n2,67,4\n", "symbol, price", "", ["67|2", "67|4", "72|1", "72|3"]),
    "hours are no symbols": ("Day,Slice,Close\n1,00 - 01,1\n1,01 - 02,2\n2,00 - 01,3\n2,01 - 02,4\n", "count(symbol)", "", ["0"]),
    "ranges past midday": ("2024-01-13 14:00-15:00,2\n2024-01-13 08:00-09:00,1\nSource: here\n", "time", "", ["2024-01-13 08:00:00", "2024-01-13 14:00:00"]),
    "five-digit times": ("Date,Time,Close\n2024-01-13,93000,1\n", "time", "", ["2024-01-13 09:30:00"]),
    "a duration is no time of day": ("Date,Time,Close\n2024-01-13,12.5,1\n", "time", "", ["2024-01-13"]),
    "serial dates": ("Date,Close\n45300,1\n45300.5,2\n", "time", "", ["45300", "45300.5"]),
    "epoch under Date": ("Date,Close\n1700001900,1\n", "time", "", ["1700001900"]),
    "shuffled epochs": ("1700000060,2\n1700000000,1\n1700000120,3\n", "price", "", list("123")),
    "mark from the ask": ("t;bid;ask;symbol\n1;1.234;0,5;1.5\n", "price, ask", "", ["1234|0.5"]),
    "small whole prices": ("t\tprice\n1\t5\n2\t5.125\n", "price", "", ["5", "5.125"]),
    "nothing in a gap": ("Date,Close,Note\n2024-01-01,1,\n-,-,closed\n", "price", "", ["1"]),
    "time of day given": ("Day,Time,Close\n1,9:30,5\n", "time", ", NULL, 'Time'", ["09:30:00"]),
    "bid and ask": ("time,bid,ask,ask size\n1,5,6,9\n2,7,,9\n", "price, ask", "", ["5|6", "7|NULL"]),
    "ask as the price": ("time,bid,ask\n1,5,6\n", "price, ask", ", 'ask'", ["6|6"]),
    "two asks": ("time,bid,ask 1,ask 2\n1,5,6,7\n", "ask", "", ["NULL"]),
    "symbols": ("Ticker,Day,Close\nBB,2,1\nB,2,2\nBB,1,3\n,1,4\nB,1,5\nA,9,6\n", "symbol, time, seq", "", ["NULL|1|1", "A|9|2", "B|1|3", "B|2|4", "BB|1|5", "BB|2|6"]),
    "symbols by any name": ("Day,Unit,Firm,Close\n1,EUR,b,1\n1,EUR,a,2\n2,EUR,b,3\n2,EUR,a,4\n", "symbol, price", "", ["a|2", "a|4", "b|1", "b|3"]),
    "notes are no symbols": ("Day,Note,Close\n1,d,1\n1,c,2\n2,b,3\n2,a,4\n", "symbol, price", "", ["NULL|1", "NULL|2", "NULL|3", "NULL|4"]),
    "equal times": ("t,price\n1,1\n2,2\n2,3\n3,4\n", "price", "", list("1234")),
    "equal times, newest first": ("t,price\n3,4\n2,3\n2,2\n1,1\n", "price", "", list("1234")),
    "repeated hour": (priced(map(HOUR.format, REPEATED_HOUR)), "price", "", list("123456")),
    "repeated hour, newest first": (priced(map(HOUR.format, REPEATED_HOUR[::-1])), "price", "", list("654321")),
    "repeated hour, sparse": (priced(map(HOUR.format, ["01:10", "02:50", "02:20", "02:55"])), "price", "", list("1234")),
    "repeated hour before midnight": (priced(f"2024-04-06 {t}" for t in ["22:00", "23:00", "23:30", "23:00"]), "price", "", list("1234")),
    "late tick at night": (priced(map(HOUR.format, ["01:10", "02:21", "02:20", "02:55"])), "price", "", list("1324")),
    "disorder by day": (priced(map(HOUR.format, ["09:00", "10:50", "10:20", "10:55"])), "price", "", list("1324")),
    "disorder on a weekday": (priced(f"2024-10-29 {t}" for t in ["01:10", "02:50", "02:20", "02:55"]), "price", "", list("1324")),
    "disorder in summer": (priced(f"2024-07-07 {t}" for t in ["01:10", "02:50", "02:20", "02:55"]), "price", "", list("1324")),
    "disorder with offsets": (priced(map(HOUR.format, ["01:10Z", "02:50Z", "02:20Z", "02:55Z"])), "price", "", list("1324")),
    "all prices missing": ("Date,Close\n2024-01-01,.\n", "count(*)", "", ["0"]),
    "chosen": ("Tag;Kurs\n01.02.2024;1,5\n13.02.2024;-\n", CHOSEN, "", ["Kurs|Tag|dmy|,"]),
    "chosen without names": (BODY, CHOSEN, "", ["2|1|NULL|."]),
    "chosen from header rows": (SAME_ROWS["header rows"], CHOSEN, "", ["Close|Date|NULL|."]),
    "given": ("a,b,c\n5,01/02/2024,1.234\n", "time, price, price_column", ", ' C ', 2, 'mdy', ','", ["2024-01-02|1234| C "]),
    "given as text": ("a,b,c\n1,2,3\n", "time, price", ", '3', 2.0", ["2|3"]),
    "given from another header row": ("Date,Close,Close\nTicker,Ö,Ž\n2024-01-01,1,2\n", "price", ", 'ž'", ["2"]),
    "three decimals": ("t,price\n1,86.655\n2,86.657\n", "price", "", ["86.655", "86.657"]),
    "mark from another column": ('t,price,open\n1,"1,234","1,233.5"\n', "price", "", ["1234"]),
    "comma from another column": ("t;price;open\n1;1.234;0,5\n", "price", "", ["1234"]),
    "day and month alike": ("01/01/2024,1\n02/02/2024,2\n", "time", "", ["2024-01-01", "2024-02-02"]),
    "two-digit years, order given": ("24-01-31,1\n24-02-01,2\n24-02-02,3\n", "min(time)", ", NULL, NULL, 'dmy'", ["2001-02-24"]),
}  # fmt: skip

ERRORS = {
    "empty": ("", "", "the file is empty"),
    "blank": ("\ufeff \n\n", "", "the file is empty"),
    "gzip": (gzip.compress(PLAIN.encode(), mtime=0), "", "the file is not text in UTF-8"),
    "UTF-16 without a BOM": (PLAIN.encode("utf-16-le"), "", "save it as CSV in UTF-8"),
    "a symbol in Windows-1252": ("t,symbol,price\n1,A,5\n1,Nestlé,6\n".encode("cp1252"), "", "line 3: ... save the file as UTF-8"),
    "a ticker in Windows-1251": ("Prices\nDate,Нефть\n2024-01-02,5\n".encode("cp1251"), ", '*'", "line 2: ... save the file as UTF-8"),
    "a price in Windows-1252": ("Date,Rate,Volume\n2024-01-02,£5,70\n".encode("cp1252"), ", 2", "line 2: ... save the file as UTF-8"),
    "a price in Windows-1252 is not passed over": ("Date,Rate,Other\n2024-01-02,£5,70\n".encode("cp1252"), "", "the price could be in column 2"),
    "a time in Shift JIS": ("Date,Close\n2024-01-02,5\n2024年1月3日,6\n".encode("cp932"), "", "line 3: ... save the file as UTF-8"),
    "a currency in Windows-1252": ("Date,Close,Currency\n2024-01-02,5,€\n".encode("cp1252"), "", "line 2: ... save the file as UTF-8"),
    "UTF-32": (PLAIN.encode("utf-32"), "", "the file is not text in UTF-8"),
    "header only": ("Date,Close\n", "", "found no row with a time and a price"),
    "unclosed quote": (PLAIN + '2024-01-15,"5\n', "", "line 5: unclosed quote"),
    "quote closed rows later": ('1;5;"a\n2;6;b\n3;7;"c"\n', "", "line 1: unclosed quote"),
    "open date order": ("d,p\n01/02/2024,1\n02/01/2024,2\n", "", "'01/02/2024' ... 'dmy' or 'mdy'"),
    "both date orders": ("13/01/2024,1\n01/13/2024,2\n", "", "line 2: the date '01/13/2024' ... 'dmy'"),
    "year first in two digits": ("24-01-30,1\n24-01-31,1\n24-02-01,2\n", "", "two-digit years ... may come first"),
    "two centuries": ("12/30/68,1\n01/02/69,2\n", "", "1969 to 2068"),
    "open decimal comma": ('t,price\n1,"1,234"\n2,"2,345"\n', "", "'1,234' ... decimal_mark"),
    "open decimal point": ("t;price\n1;1.234\n", "", "'1.234' ... decimal_mark"),
    "hundreds beside a point": ("t\tprice\n1\t987 €\n2\t1.023 €\n", "", "'1.023 €' ... decimal_mark"),
    "other columns disagree": ('t,price,a,b\n1,1.234,1.5,"1,5"\n', "", "'1.234' ... decimal_mark"),
    "both decimal marks": ("t;price\n1;1.5\n2;1,5\n", "", "line 3: the price '1,5' does not fit"),
    "bad price": (PLAIN.replace("1.5", "1.5x"), "", "max_profit_csv: line 3: cannot read the price '1.5x'"),
    "bad first price": (PLAIN.replace(",7", ",seven"), "", "line 2: cannot read the price 'seven'"),
    "bad only price": ("a,b\n2024-01-01,x\n", ", 'b'", "line 2: cannot read the price 'x'"),
    "bad first time": (PLAIN.replace("2024-01-12", "soon"), "", "line 2: cannot read the time 'soon'"),
    "bad first time without a header": (BODY.replace("2024-01-12", "soon"), "", "line 1: cannot read the time 'soon'"),
    "bad time in a wide file": ("soon,1,2,3\n2024-01-01,1,2,3\n", ", 2", "line 1: cannot read the time"),
    "spreadsheet errors": (PLAIN + "#REF!,5\n", "", "line 5: cannot read the time '#REF!'"),
    "missing time": (PLAIN + "#N/A,5\n", "", "line 5: cannot read the time '#N/A'"),
    "impossible date": (PLAIN + "2024-02-30,1\n", "", "line 5: cannot read the time '2024-02-30'"),
    "unreadable times": ("Date,Close\nQ1,1\nQ2,2\n", "", "line 2: cannot read the time 'Q1'"),
    "bad time of day": ("Date,Time,Close\n2024-01-01,9:30,1\n2024-01-01,9:75,2\n", "", "line 3: cannot read the time '9:75'"),
    "bad ask": ("time,bid,ask\n1,5,x\n", "", "line 2: cannot read the price 'x'"),
    "line after a quoted break": ('t,price,n\r\n1,5,"a\r\nb\nc"\r\n\r\n2,x,\r\n', "", "line 6: "),
    "another table below": (PLAIN + "MSFT,\n" + PLAIN, "", "line 5: cannot read the time 'MSFT'"),
    "prose, then a row": (PLAIN + "Part two\n2024-01-15,1\n", "", "line 5: the row that starts with 'Part two'"),
    "compact date, year last": ("Date,Close\n12292023,1\n01022024,2\n", "", "line 2: cannot read the time '12292023'"),
    "unreadable time of day": ("Date,Time,Close\n2024-01-13,9:30 ET,2\n", "", "line 2: cannot read the time '9:30 ET'"),
    "unreadable times, unnamed": ("Quarter,Close\n2024H1,1\n", ", NULL, 1", "line 2: cannot read the time '2024H1'"),
    "date in three columns": ("Year,Month,Day,Price\n2024,1,2,5\n", "", "spread over several columns"),
    "date in three, and a time": ("Year,Month,Day,Time,Price\n2024,1,2,9:30,5\n", "", "spread over several columns"),
    "midnight": ("23:58,1\n23:59,2\n00:00,3\n00:01,4\n", "", "pass midnight, but have no dates"),
    "volume is no stand-in": ("Date,Rate,Volume\n2024-01-02,1.5p,100\n", "", "line 2: cannot read the price '1.5p'"),
    "split cell before a blank": ("t,price,v\n1,9,\n2,1,000.5,\n3,8,\n4,7,\n", "", "line 3: the row has 4 cells"),
    "compact date in the 1900s": ("Date,Close\n1021999,1\n", "", "cannot read the time '1021999'"),
    "unclosed quote, late": ("1,5\n" * 600 + '2,"5\n', ", 2, 1", "line 601: unclosed quote"),
    "unclosed quote in a footer": ("1,5\n" * 600 + 'The end\n"or not', ", 2, 1", "line 602: unclosed quote"),
    "row cut before its time": ("Close,Date\n1,2024-01-01\n2", "", "line 3: the row that starts with '2'"),
    "a time in both columns": ("Date,Time,Close\n2024-01-13,9:30,1\n" + "2024-01-13,9:31,1\n" * 600 + "2024-01-13 08:00,9:32,1\n", "", "line 603: cannot read the time '2024-01-13 08:00'"),
    "mixed times": (PLAIN + "17,1\n", "", "line 5: the times '2024-01-12' and 17 have no order"),
    "totals": (PLAIN + "Total,1013.5\n", "", "line 5: cannot read the time 'Total'"),
    "short row": (PLAIN + "2024-01-1", "", "line 5: the row that starts with '2024-01-1' has 1 of 2 cells"),
    "prose amid rows": (PLAIN + "oops\n2024-01-15,1\n", "", "line 5: the row that starts with 'oops'"),
    "long row": (PLAIN.replace("1005", "1,005"), "", "line 4: the row has 3 cells where 2 are expected"),
    "all rows long": ("Date,Close\n2024-01-01,1,5\n", "", "line 2: the row has 3 cells"),
    "two prices": ("Date,Gold,Silver\n2024-01-01,1,2\n", "", "column 2 ('Gold') or column 3 ('Silver') ... price_column"),
    "two unnamed prices": ("2024-01-01,1,2\n", "", "column 2 (unnamed) or column 3 (unnamed)"),
    "name twice": ("Date,Close,Close\n2024-01-01,1,2\n", ", 'close'", "column 2 ('Close') or column 3"),
    "two times": ("Order date,Ship date,Price\n2024-01-01,2024-01-02,1\n", "", "the time could be ... time_column"),
    "no time": ("Open,Close\n1,2\n3,4\n", "", "found no time column; pass its name or number as time_column"),
    "no price": ("Date,Who,What\n2024-01-01,a,b\n", "", "found no price column"),
    "unknown name": (PLAIN, ", 'Last'", "price_column 'Last' is not in the file ... from 1 to 2"),
    "number too high": (PLAIN, ", NULL, 3", "time_column 3 is not in the file"),
    "number too low": (PLAIN, ", 0", "price_column 0 is not in the file"),
    "number with a fraction": (PLAIN, ", 1.5", "price_column 1.5 is not in the file"),
    "one column for both": (PLAIN, ", 1, 1", "both column 1"),
}  # fmt: skip


@pytest.fixture
def read(tmp_path, expect):
    def read(data, columns, arguments, *rows):
        (tmp_path / "prices.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        expect(f"SELECT {columns} FROM max_profit_csv(readfile('prices.csv'){arguments});", *rows)

    return read


@pytest.mark.parametrize("kind", SAME_ROWS)
def test_same_rows(read, kind):
    read(SAME_ROWS[kind], "time, price", "", *ROWS)


@pytest.mark.parametrize("kind", OTHER_ROWS)
def test_other_rows(read, kind):
    data, columns, arguments, rows = OTHER_ROWS[kind]
    read(data, columns, arguments, *rows)


@pytest.mark.parametrize("kind", ERRORS)
def test_error(read, kind):
    data, arguments, message = ERRORS[kind]
    read(data, "count(*)", arguments, f"! {message}")


@pytest.mark.parametrize("header, note, line", [("Émetteur", "x", 1), ("Issuer", "Société", 2)])
def test_cells_must_all_be_utf8(read, header, note, line):
    data = f"Date,Close,{header}\n2024-01-02,5,{note}\n".encode("cp1252")
    read(data, "price", "", "5")
    read(data, "cells", "", f"! line {line}: ... save the file as UTF-8")


def test_the_last_row_can_settle_the_whole_file(read):
    rows = [f"01/02/2024 00:{i // 60:02}:{i % 60:02};1.234" for i in range(2000)]
    read(
        "\n".join([*rows, "13/02/2024;0,5"]),
        "min(time), max(price)",
        "",
        "2024-02-01 00:00:00|1234",
    )


def test_a_second_numeric_column_may_show_late(read):
    read("d,a,b\n" + "2024-01-01,1,\n" * 2000 + "2024-01-02,1,2\n", "*", "", "! column 3 ('b')")


def test_shuffled_symbols_come_out_in_order(read):
    start = datetime.datetime(2024, 10, 27, 2)
    rows = [
        f"S{symbol:02},{start + datetime.timedelta(minutes=minute)},{symbol * 90 + minute + 1}"
        for symbol in range(40)
        for minute in range(90)
    ]
    random.Random(3).shuffle(rows)
    read("\n".join(["symbol,time,price", *rows]), "sum(price = seq)", "", "3600")
