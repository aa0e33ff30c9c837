/* global API_ORIGIN */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- CloudFront calls it
function handler(event) {
  const headers = event.response.headers;
  headers["strict-transport-security"] = { value: "max-age=63072000; includeSubDomains" };
  headers["content-security-policy"] = { value: `default-src 'self'; connect-src 'self' ${API_ORIGIN}` };
  headers["x-content-type-options"] = { value: "nosniff" };
  headers["x-frame-options"] = { value: "DENY" };
  headers["referrer-policy"] = { value: "strict-origin-when-cross-origin" };
  return event.response;
}
