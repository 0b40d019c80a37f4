// For peers.py: runs each line of input in an embedded ClickHouse, and prints its answer and times.
const session = new (require("chdb").Session)();
const lines = require("readline").createInterface({ input: process.stdin });

lines.on("line", (sql) => {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const answer = session.query(sql, "TSV").trim();
  const { user, system } = process.cpuUsage(cpu);
  console.log(JSON.stringify({ answer, wall: (performance.now() - wall) / 1e3, cpu: (user + system) / 1e6 }));
});
lines.on("close", () => session.cleanup());
