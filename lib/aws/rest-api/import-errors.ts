/** What AWS's developer guide says that an import does not take. */
import type { Path } from "../../model/types";
import {
  INTEGRATION,
  isMembers,
  memberAt,
  membersOf,
  modelsPath,
  operationsOf,
  pathInWords,
  schemesPath,
  type Members,
} from "./document";
import { referencesOf } from "./references";
import { isUnknown, knownText, lacks } from "./unknown";

export interface ImportProblem {
  readonly at: Path;
  /** Completes "API Gateway rejects the document: ...". */
  readonly problem: string;
  readonly fix: string;
  /** API Gateway only warns, which fails the import under `fail_on_warnings`. */
  readonly isWarning?: boolean;
}

const INTEGRATION_TYPES = ["aws", "aws_proxy", "http", "http_proxy", "mock"];
const AUTHORIZER = "x-amazon-apigateway-authorizer";
const LONGEST_CACHE_SECONDS = 3600;
const SHORTEST_TIMEOUT_MS = 50;
const TEMPLATE_BYTES = 300 * 1024;
const DOCUMENT_BYTES = 6 * 2 ** 20;
const LARGEST_COMPRESSION_THRESHOLD = 10_485_760;

const quote = (value: unknown): string => JSON.stringify(value).slice(0, 120);

export function* importErrors(document: Members): Generator<ImportProblem> {
  if (lacks(document, "openapi") && lacks(document, "swagger")) {
    // Nothing else is worth saying of what is no OpenAPI document.
    yield { at: [], problem: "it has neither `openapi` nor `swagger`", fix: 'add `openapi` with the value "3.0.1"' };
    return;
  }
  const bytes = Buffer.byteLength(JSON.stringify(document));
  if (bytes > DOCUMENT_BYTES) {
    yield {
      at: [],
      problem: `its ${bytes} bytes are over 6 MB`,
      fix: "drop descriptions and samples, or split the API",
    };
  }
  const compression = "x-amazon-apigateway-minimum-compression-size";
  const threshold = document[compression];
  if (typeof threshold === "number" && !isWholeNumber(threshold, 0, LARGEST_COMPRESSION_THRESHOLD)) {
    const fix = `give a whole number from 0 to ${LARGEST_COMPRESSION_THRESHOLD}`;
    yield { at: [compression], problem: `the minimum compression size is ${threshold}`, fix };
  }
  yield* modelNames(document);
  yield* brokenReferences(document);
  yield* securitySchemes(document);
  for (const { method, path, at, members } of operationsOf(document)) {
    const integration = members[INTEGRATION];
    if (!isMembers(integration) || "$ref" in integration) continue;
    for (const found of integrationProblems(integration)) {
      const problem = `the integration of ${quote(`${method} ${path}`)} ${found.problem}`;
      yield { ...found, at: [...at, INTEGRATION, ...found.at], problem };
    }
  }
}

const isWholeNumber = (value: number, least: number, most = Infinity): boolean =>
  Number.isInteger(value) && value >= least && value <= most;

function* modelNames(document: Members): Generator<ImportProblem> {
  const at = modelsPath(document);
  for (const [name] of membersOf(memberAt(document, ...at))) {
    if (isUnknown(name) || /^[A-Za-z0-9]+$/.test(name)) continue;
    const problem = `the model name ${quote(name)} is not alphanumeric`;
    yield { at: [...at, name], problem, fix: "use only letters and digits, here and in each $ref to it" };
  }
}

function* brokenReferences(document: Members): Generator<ImportProblem> {
  const seen = new Set<string>();
  for (const { text, at, target } of referencesOf(document)) {
    if (isUnknown(text) || seen.has(text)) continue;
    seen.add(text);
    if (target && !lacks(document, ...target)) continue;
    yield {
      at,
      problem: `$ref ${quote(text)} at ${pathInWords(at)} points to nothing in the document`,
      fix: "add what it names to the document, or correct it",
      isWarning: true,
    };
  }
}

function* securitySchemes(document: Members): Generator<ImportProblem> {
  const at = schemesPath(document);
  for (const [name, scheme] of membersOf(memberAt(document, ...at))) {
    for (const { problem, fix } of authorizerProblems(memberAt(scheme, AUTHORIZER))) {
      yield { at: [...at, name, AUTHORIZER], problem: `the authorizer ${quote(name)} ${problem}`, fix };
    }
    const type = knownText(memberAt(scheme, "type"));
    if (type === undefined || type === "apiKey" || !lacks(scheme, AUTHORIZER)) continue;
    yield {
      at: [...at, name],
      problem: `the security scheme ${quote(name)} has the type ${quote(type)}, which protects nothing there`,
      fix: "make it an apiKey scheme with an x-amazon-apigateway-authorizer, or remove it",
      isWarning: true,
    };
  }
}

function* authorizerProblems(authorizer: unknown): Generator<Omit<ImportProblem, "at">> {
  if (!isMembers(authorizer)) return;
  const { authorizerResultTtlInSeconds: seconds, providerARNs: pools } = authorizer;
  const isRequest = knownText(authorizer.type)?.toLowerCase() === "request";
  if (typeof seconds === "number" && !isWholeNumber(seconds, 0, LONGEST_CACHE_SECONDS)) {
    yield { problem: `caches for ${seconds} s`, fix: `give a whole number from 0 to ${LONGEST_CACHE_SECONDS}` };
  } else if (typeof seconds === "number" && seconds > 0 && isRequest && lacks(authorizer, "identitySource")) {
    yield { problem: "has a cache but no identity source", fix: "name what it caches by, or set its cache time to 0" };
  }
  const sources = isRequest ? knownText(authorizer.identitySource)?.split(",") : undefined;
  const stray = sources?.find((it) => !/^\s*($|method\.request\.|context\.|stageVariables\.)/.test(it));
  if (stray !== undefined) {
    const fix = "write it as method.request.header.<name>, method.request.querystring.<name> or context.<name>";
    yield { problem: `has the identity source ${quote(stray.trim())}`, fix };
  }
  if (Array.isArray(pools) && pools.length === 0) yield { problem: "has no user pool", fix: "name at least one" };
}

function* integrationProblems(integration: Members): Generator<ImportProblem> {
  const type = knownText(integration.type)?.toLowerCase();
  if (lacks(integration, "type") || (type !== undefined && !INTEGRATION_TYPES.includes(type))) {
    const problem = type === undefined ? "has no type" : `has the type ${quote(integration.type)}`;
    yield { at: [], problem, fix: `set its type to one of ${INTEGRATION_TYPES.join(", ")}` };
  } else if (type !== undefined && type !== "mock") {
    const missing = ["uri", "httpMethod"].filter((key) => lacks(integration, key)).join(" and ");
    if (missing) yield { at: [], problem: `lacks ${missing}`, fix: `add ${missing}; a Lambda function takes POST` };
    yield* uriProblems(integration.uri, type);
  }
  const timeout = integration.timeoutInMillis;
  if (typeof timeout === "number" && !isWholeNumber(timeout, SHORTEST_TIMEOUT_MS)) {
    const fix = `give a whole number of at least ${SHORTEST_TIMEOUT_MS}`;
    yield { at: ["timeoutInMillis"], problem: `has a timeout of ${timeout} ms`, fix };
  }
  const responses = membersOf(integration.responses).map(([, response]) => memberAt(response, "responseTemplates"));
  const templates = [integration.requestTemplates, ...responses].flatMap(membersOf);
  if (templates.some(([, text]) => typeof text === "string" && Buffer.byteLength(text) > TEMPLATE_BYTES)) {
    yield { at: [], problem: "has a mapping template over 300 KB", fix: "shorten it, or do the work in the backend" };
  }
}

function* uriProblems(uri: unknown, type: string): Generator<ImportProblem> {
  const at = ["uri"];
  if (isMembers(uri)) {
    const fix = "write it as text: only CloudFormation evaluates Fn::Sub and its kin";
    yield { at, problem: "has an object for its uri", fix };
  }
  const text = knownText(uri);
  // A stage variable can supply any part.
  if (text === undefined || text.startsWith("${")) return;
  if (type.startsWith("http") && !/^(https?:\/\/|arn:)/i.test(text)) {
    yield { at, problem: "has a uri without a scheme", fix: "start it with https:// or http://" };
  } else if (type.startsWith("aws") && !/^arn:.+?:apigateway:/.test(text)) {
    const fix = "give an ARN of the form arn:aws:apigateway:REGION:SERVICE:path/..., such as a function's invoke_arn";
    yield { at, problem: "has a uri that is no API Gateway ARN", fix };
  }
}
