/* global INDEX_DOCUMENT */
import cf from "cloudfront";

const redirects = cf.kvs();

// A behavior takes one function for each event, so redirects and the rewrite share this one.
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- CloudFront calls it
async function handler(event) {
  const request = event.request;

  const hasMoved = await redirects.exists(request.uri);
  if (hasMoved) {
    const location = await redirects.get(request.uri);
    return {
      statusCode: 301,
      statusDescription: "Moved Permanently",
      headers: { location: { value: location } },
    };
  }

  // S3 has no folders, so /docs and /docs/ both mean /docs/index.html.
  const name = request.uri.slice(request.uri.lastIndexOf("/") + 1);
  if (name === "") request.uri += INDEX_DOCUMENT;
  else if (!name.includes(".")) request.uri += `/${INDEX_DOCUMENT}`;
  return request;
}
