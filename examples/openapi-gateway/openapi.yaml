openapi: 3.0.1
info:
  title: stock
  version: "1"
paths:
  /items/{sku}:
    get:
      parameters:
        - { name: sku, in: path, required: true, schema: { type: string } }
      responses:
        200: { description: How many are in stock }
  /rates:
    get:
      responses:
        200: { description: Today's exchange rates }
      x-amazon-apigateway-integration:
        type: http_proxy
        httpMethod: GET
        uri: ${ratesUrl}
