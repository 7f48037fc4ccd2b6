// Checks files of vectors, in Node or in a browser.

import { Host } from "./steps.mjs";

/**
 * @param {typeof import("handfast")} api
 * @param {[name: string, json: string][]} files
 */
export function checkFiles(api, files) {
  const report = { passed: 0, failures: [] };
  for (const [file, json] of files) {
    const { setup = [], cases } = JSON.parse(json);
    for (const { name, steps } of cases) {
      const fault = firstFault(new Host(api), [...setup, ...steps]);
      if (fault === undefined) report.passed += 1;
      else report.failures.push(`${file}, ${name}: ${fault}`);
    }
  }
  return report;
}

function firstFault(host, steps) {
  try {
    for (const [index, step] of steps.entries()) {
      const outcome = host.run(step);
      const kind = "error" in step ? "error" : "returns";
      const place = `step ${index + 1}, ${step.call}: `;
      if (!(kind in outcome)) return `${place}gave ${JSON.stringify(outcome)}`;
      const fault = kind in step ? difference(step[kind], outcome[kind]) : undefined;
      if (fault !== undefined) return place + kind + fault;
    }
    return undefined;
  } catch (error) {
    return error.message;
  } finally {
    host.close();
  }
}

/** Where `actual` first departs from `expected`, which may leave out members of objects. */
function difference(expected, actual) {
  if (expected === actual) return undefined;
  const alike = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : expected instanceof Object && actual instanceof Object && !Array.isArray(actual);
  if (!alike) return ` is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`;
  for (const [name, member] of Object.entries(expected)) {
    const fault = difference(member, actual[name]);
    if (fault !== undefined) return `/${name}${fault}`;
  }
  return undefined;
}
