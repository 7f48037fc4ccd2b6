// Runs the steps of vectors through the public API. Values are as `spec/calls.md` writes them.

import { calls, types } from "./generated.mjs";

/** The objects that earlier steps made, by name. */
export class Host {
  #api;
  #objects = new Map();

  /** @param {typeof import("handfast")} api */
  constructor(api) {
    this.#api = api;
  }

  /** Gives `{ returns }` or `{ error }`, and throws if the step itself is wrong. */
  run(step) {
    if (!Object.hasOwn(calls, step.call)) throw new Error(`there is no call named ${step.call}`);
    const call = calls[step.call];
    try {
      const result = this.#invoke(call, step.on, this.#arguments(call, step.args ?? {}));
      if (types[call.returns] !== "handle") return { returns: toJson(result, call.returns) };
      this.#objects.set(step.as, result);
      return { returns: null };
    } catch (error) {
      if (!(error instanceof this.#api.HandfastError)) throw error;
      return { error: { code: error.code, ...toJson({ paths: [], ...error.details }, "Details") } };
    }
  }

  close() {
    for (const object of this.#objects.values()) object.close();
  }

  #invoke(call, on, args) {
    if (call.function) return this.#api[call.function](...args);
    const kind = this.#api[call.class];
    if (call.member === "new") return new kind(...args);
    if (Object.hasOwn(kind, call.member)) return kind[call.member](...args);
    const receiver = types[call.class] === "handle" ? this.#object(on) : args.shift();
    return receiver[call.member](...args);
  }

  #arguments(call, given) {
    const values = this.#members(given, Object.fromEntries(call.params));
    const [required, options] = [[], {}];
    for (const [name, , place] of call.params) {
      const value = values[camel(name)];
      if (place === "required") required.push(value === undefined ? {} : value);
      else Object.assign(options, place === "spread" ? value : { [camel(name)]: value });
    }
    return [...required, options];
  }

  #fromJson(value, type) {
    if (value === null) return null;
    if (Array.isArray(type)) return value.map((item) => this.#fromJson(item, type[0]));
    const shape = types[type] ?? type;
    if (shape === "plain" || shape === "untrusted text") return value;
    if (shape === "bytes") return fromHex(value);
    if (shape === "untrusted") return new this.#api.Untrusted(fromHex(value));
    if (shape === "handle") return this.#object(value);
    return this.#members(value, membersOf(shape, value));
  }

  #members(object, members) {
    const entries = Object.entries(object).map(([name, value]) => {
      if (!Object.hasOwn(members, name)) throw new Error(`there is no member named ${name}`);
      return [camel(name), this.#fromJson(value, members[name])];
    });
    return Object.fromEntries(entries);
  }

  #object(name) {
    if (!this.#objects.has(name)) throw new Error(`no object is named ${name}`);
    return this.#objects.get(name);
  }
}

function toJson(value, type) {
  if (value === null || value === undefined) return null;
  if (Array.isArray(type)) return value.map((item) => toJson(item, type[0]));
  const shape = types[type] ?? type;
  if (shape === "plain") return value;
  if (shape === "bytes") return toHex(value);
  if (shape === "untrusted text") return value.asString();
  if (shape === "untrusted") return toHex(value.bytes);
  const members = Object.entries(membersOf(shape, value));
  return Object.fromEntries(
    members.map(([name, type]) => [name, toJson(value[camel(name)], type)]),
  );
}

function membersOf(shape, value) {
  return shape.fields ?? { type: "plain", ...shape.variants[value.type] };
}

function camel(name) {
  return name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

function fromHex(text) {
  if (text.length % 2 === 1 || /[^0-9a-f]/i.test(text)) throw new Error(`${text} is not hex`);
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
