import { MAX_KEY_BYTES, MAX_STORE_BYTES, MAX_STORE_COMMENT_LENGTH, MAX_VALUE_BYTES } from "../../aws/edge/limits";
import type { Resource, Value } from "../../model/types";
import { quoted, say } from "../phrase";
import type { Hazard, Rule } from "../rule";
import { bodiesOfType, knownBytes, knownText, nameHazards } from "./values";

/** A value may be a secret, so only its key is named. */
function* pairHazards(subject: Resource, pair: Value): Iterable<Hazard> {
  const [key, value] = [pair.get("key"), pair.get("value")];
  const name = quoted(knownText(key));
  if (knownBytes(key) > MAX_KEY_BYTES || key.string() === "") {
    const message = say`the key ${name} is ${knownBytes(key)} bytes, and a store takes 1 to ${MAX_KEY_BYTES}`;
    yield { severity: "error", subject, at: key, message, fix: "use another key" };
  }
  if (knownBytes(value) > MAX_VALUE_BYTES) {
    const message = say`the value of ${name} is ${knownBytes(value)} bytes, and a store takes at most ${MAX_VALUE_BYTES}`;
    yield { severity: "error", subject, at: value, message, fix: "shorten it, or split it over several keys" };
  }
}

export const invalidKeyValueStore: Rule = {
  id: "invalid-key-value-store",
  summary: "A key value store has a name, a key or a value that AWS refuses",
  *check(model) {
    for (const { resource: subject, body } of bodiesOfType(model, "aws_cloudfront_key_value_store")) {
      yield* nameHazards(subject, body.get("name"));
      const comment = body.get("comment");
      const { length } = [...knownText(comment)];
      if (length <= MAX_STORE_COMMENT_LENGTH) continue;
      const message = say`the comment is ${length} characters long, and a store takes at most ${MAX_STORE_COMMENT_LENGTH}`;
      yield { severity: "error", subject, at: comment, message, fix: "shorten it" };
    }
    for (const { resource, body } of bodiesOfType(model, "aws_cloudfrontkeyvaluestore_key")) {
      yield* pairHazards(resource, body);
    }
    for (const { resource: subject, body } of bodiesOfType(model, "aws_cloudfrontkeyvaluestore_keys_exclusive")) {
      const pairs = body.select("resource_key_value_pair");
      for (const pair of pairs) yield* pairHazards(subject, pair);
      const bytes = pairs.reduce((sum, pair) => sum + knownBytes(pair.get("key")) + knownBytes(pair.get("value")), 0);
      if (bytes <= MAX_STORE_BYTES) continue;
      const message = say`the keys and values are ${bytes} bytes, and a store holds at most ${MAX_STORE_BYTES}`;
      yield { severity: "error", subject, message, fix: "remove keys, or shorten their values" };
    }
  },
};
