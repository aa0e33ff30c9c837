import { once } from "node:events";
import * as http2 from "node:http2";
import { connect } from "node:net";
import { remembered } from "./remembered";
import { keepTypes, SCHEMA_MAPS } from "./schema";

const CONFIGURE = "/tfplugin5.Provider/Configure";
/** Its answer depends only on the provider block, yet the provider validates all its schemas again for each. */
const VALIDATE_PROVIDER = "/tfplugin5.Provider/PrepareProviderConfig";

/**
 * Stands between Terraform and the provider, and leaves the types that a story never names out of the provider's
 * schema: loading all of them is most of what a Terraform command costs. It asks for the schema, and for the validation of
 * one provider block, only once. Every other call passes through untouched.
 */
export async function startRelay(socket: string, providerSocket: string, types: ReadonlySet<string>) {
  const provider = http2.connect("http://provider", {
    createConnection: () => connect(providerSocket),
    maxSessionMemory: 256,
  });
  // A lost provider resets each call, and Terraform reports that.
  provider.on("error", () => provider.destroy());

  const configurations = new Set<string>();

  async function ask(headers: http2.IncomingHttpHeaders, request: Buffer): Promise<Buffer> {
    const call = provider.request(headers);
    call.end(request);
    const response = Buffer.concat(await call.toArray());
    if (response.length === 0) throw new Error(`The provider did not answer ${headers[":path"]}`);
    return response;
  }

  async function answer(stream: http2.ServerHttp2Stream, headers: http2.IncomingHttpHeaders): Promise<void> {
    const path = headers[":path"] ?? "";
    if (path === CONFIGURE) {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => chunks.push(chunk));
      stream.on("end", () => configurations.add(Buffer.concat(chunks).toString("base64")));
    }
    const maps = process.env.APPLY_FULL_SCHEMA ? undefined : SCHEMA_MAPS[path];
    if (!maps && path !== VALIDATE_PROVIDER) return passThrough(stream, provider.request(headers));
    const chunks: Buffer[] = [];
    await once(
      stream.on("data", (chunk: Buffer) => chunks.push(chunk)),
      "end",
    );
    const request = Buffer.concat(chunks);
    const response = await remembered(`${path} ${request.toString("hex")}`, () => ask(headers, request));
    stream.respond({ "content-type": "application/grpc" }, { waitForTrailers: true });
    stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": "0" }));
    stream.end(maps ? keepTypes(response, maps, types) : response);
  }

  const server = http2.createServer({ maxSessionMemory: 256 });
  server.on("stream", (stream, headers) => {
    stream.on("error", () => stream.destroy());
    answer(stream, headers).catch((error) => stream.destroy(error));
  });
  await once(server.listen(socket), "listening");
  return {
    /** The distinct configurations that Terraform gave the provider. */
    configurations,
    close(): void {
      provider.destroy();
      server.close();
    },
  };
}

function passThrough(stream: http2.ServerHttp2Stream, call: http2.ClientHttp2Stream): void {
  let trailers: http2.IncomingHttpHeaders = {};
  call.on("trailers", (received) => (trailers = received));
  call.on("error", (error) => stream.destroy(error));
  call.on("response", (headers) => {
    if (stream.destroyed || stream.closed) return;
    // gRPC sends an error as headers alone.
    if ("grpc-status" in headers) return stream.respond(headers, { endStream: true });
    stream.respond(headers, { waitForTrailers: true });
    call.pipe(stream);
  });
  stream.on("wantTrailers", () => stream.sendTrailers(trailers));
  stream.on("close", () => call.close(http2.constants.NGHTTP2_CANCEL));
  stream.pipe(call);
}
