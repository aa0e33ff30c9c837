/** The globals and modules of CloudFront Functions, from the two runtime pages of its guide. */

const words = (text: string): readonly string[] => text.trim().split(/\s+/);

export const GLOBALS = words(`
  Object String Number Boolean Math Date Function RegExp JSON Array ArrayBuffer Promise console require globalThis
  Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array
  Error EvalError InternalError MemoryError RangeError ReferenceError SyntaxError TypeError URIError
  decodeURI decodeURIComponent encodeURI encodeURIComponent isFinite isNaN parseFloat parseInt NaN Infinity undefined
  arguments
`);

export const RUNTIME_2_GLOBALS = words("Buffer atob btoa DataView Symbol TextDecoder TextEncoder");

export interface Restriction {
  readonly reason: string;
  readonly fix: string;
}

const restricted = (names: string, reason: string, fix: string): [string, Restriction][] =>
  words(names).map((name) => [name, { reason, fix }]);

export const RESTRICTED_GLOBALS: ReadonlyMap<string, Restriction> = new Map([
  ...restricted("eval Function", "cannot evaluate text as code", "write the code out, or use JSON.parse for data"),
  ...restricted(
    "setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate",
    "have no timers",
    "do the work at once",
  ),
  ...restricted(
    "fetch XMLHttpRequest WebSocket",
    "have no network access",
    "keep the data in a key value store, or use Lambda@Edge",
  ),
  ...restricted(
    "process __dirname __filename",
    "have no process, files or environment variables",
    "write the value into the code, as the `constants` of a SafeEdgeFunction do, or keep it in a key value store",
  ),
]);

/** What CommonJS code exports through. */
export const EXPORT_GLOBALS = words("exports module");

export const MODULES = words("crypto querystring");
export const RUNTIME_2_MODULES = words("buffer cloudfront");
