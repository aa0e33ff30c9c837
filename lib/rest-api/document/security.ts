/** Who may call each operation. AWS reads only an operation's own `security`, so defaults are written into each. */
import { X, asList, asNode, type Node } from "./nodes";

export const API_KEY_SCHEME: Node = { type: "apiKey", name: "x-api-key", in: "header" };

/** What a route asks for. Undefined leaves it to the defaults, and `null` is no authorizer. */
export interface Access {
  readonly authorizer?: string | null;
  readonly scopes?: readonly string[];
  readonly apiKeyRequired?: boolean;
}

export function isAuthorizerScheme(scheme: unknown): boolean {
  return `${X}authorizer` in asNode(scheme) || `${X}authtype` in asNode(scheme);
}

export class Security {
  /** The name of the scheme that asks for an API key. */
  readonly keyScheme: string;
  usesKey = false;

  constructor(
    private readonly schemes: Node,
    private readonly root: readonly unknown[],
    private readonly defaults: Access,
  ) {
    let name = Object.keys(schemes).find((it) => this.isKey(it)) ?? "api_key";
    while (Object.hasOwn(schemes, name) && !this.isKey(name)) name += "_";
    this.keyScheme = name;
  }

  /** For a route from `addRoute`. A preflight takes no defaults. */
  ofRoute(access: Access, isPreflight: boolean): Node[] {
    const defaults: Access = isPreflight ? {} : this.defaults;
    const inherited = isPreflight ? [] : this.root.flatMap((it) => Object.entries(asNode(it)));
    const name = access.authorizer === undefined ? defaults.authorizer : access.authorizer;
    const chosen = name === null ? [] : name === undefined ? inherited.filter(([it]) => !this.isKey(it)) : [[name, []]];
    const needsKey = access.apiKeyRequired ?? defaults.apiKeyRequired ?? inherited.some(([it]) => this.isKey(it));
    // One entry for each, as API Gateway exports them. It demands all of them.
    return [...chosen.map(([it, scopes]) => ({ [it as string]: access.scopes ?? scopes })), ...this.key(needsKey)];
  }

  /** For an operation of the user's document, which gains the defaults that it lacks. `security: []` opts out. */
  ofOperation(operation: Node): unknown {
    const own = asList(operation.security);
    if (operation.security !== undefined && own.length === 0) return operation.security;
    const names = own.flatMap((it) => Object.keys(asNode(it)));
    const { authorizer, apiKeyRequired = false } = this.defaults;
    const isGuarded = `${X}auth` in operation || names.some((name) => isAuthorizerScheme(this.schemes[name]));
    const added = [
      ...(authorizer && !isGuarded ? [{ [authorizer]: [] }] : []),
      ...this.key(apiKeyRequired && !names.some((name) => this.isKey(name))),
    ];
    return added.length > 0 ? [...own, ...added] : operation.security;
  }

  private key(isNeeded: boolean): Node[] {
    this.usesKey ||= isNeeded;
    return isNeeded ? [{ [this.keyScheme]: [] }] : [];
  }

  private isKey(name: string): boolean {
    const scheme = asNode(this.schemes[name]);
    const isKeyHeader = scheme.in === "header" && String(scheme.name).toLowerCase() === "x-api-key";
    return scheme.type === "apiKey" && isKeyHeader && !isAuthorizerScheme(scheme);
  }
}
