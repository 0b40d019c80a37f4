// The name of this platform's folder in lib/, such as linux-x64.
"use strict";

// A library that was built for glibc does not load under musl. Only glibc reports a version.
const musl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;

module.exports = `${process.platform}-${process.arch}${musl ? "-musl" : ""}`;
