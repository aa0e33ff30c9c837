import { CloudfrontKeyValueStore } from "@cdktf/provider-aws/lib/cloudfront-key-value-store";
import { CloudfrontkeyvaluestoreKeysExclusive } from "@cdktf/provider-aws/lib/cloudfrontkeyvaluestore-keys-exclusive";
import type { Construct } from "constructs";
import { defineLocal, expression } from "../terraform/expression";
import { forget, moveFrom } from "../terraform/moves";
import { metaArguments, type SafeProps } from "../terraform/props";
import { SafeConstruct, invalid, own } from "../terraform/safe-construct";
import { literalJson } from "../terraform/text";
import { namingOf } from "./naming";

/** The addresses of what a `SafeKeyValueStore` takes over. */
export interface KeyValueStoreMovedFrom {
  /** The `aws_cloudfront_key_value_store`. */
  readonly store: string;
  /**
   * Its `aws_cloudfrontkeyvaluestore_keys_exclusive`.
   * @default it had none
   */
  readonly keys?: string;
  /**
   * Its `aws_cloudfrontkeyvaluestore_key` resources, which leave the state while their keys stay. Needs Terraform 1.7.
   * @default it had none
   */
  readonly forget?: readonly string[];
}

/** The props of a `SafeKeyValueStore`. */
export interface SafeKeyValueStoreProps extends SafeProps {
  /** The exact name, unique in the account. */
  readonly name: string;
  /** All of the store's keys, with their values; any other key is deleted. Tokens are allowed, also for the whole map. */
  readonly keys: Readonly<Record<string, string>>;
  /**
   * A description, shown in the console.
   * @default none
   */
  readonly comment?: string;
  /**
   * The resources in this state to take over.
   * @default a new store
   */
  readonly movedFrom?: KeyValueStoreMovedFrom;
}

/** A CloudFront key value store with its keys. A function gets a new store only once it is filled. */
export class SafeKeyValueStore extends SafeConstruct {
  /** The `aws_cloudfront_key_value_store`. */
  readonly store: CloudfrontKeyValueStore;
  /** The `aws_cloudfrontkeyvaluestore_keys_exclusive` that fills it. */
  readonly keys: CloudfrontkeyvaluestoreKeysExclusive;
  /** @internal What the test runner's store holds. */
  readonly entries: Readonly<Record<string, string>>;

  constructor(scope: Construct, id: string, props: SafeKeyValueStoreProps) {
    super(scope, id, "SafeKeyValueStore");
    if (props.name === undefined || props.keys === undefined) {
      throw invalid(this, `it has no ${props.name === undefined ? "name" : "keys"}`, "Give both `name` and `keys`");
    }
    const { address, name } = namingOf(this, "edge_store", { name: props.name });
    this.entries = props.keys;

    const store = new CloudfrontKeyValueStore(this, "store", {
      ...metaArguments(props),
      name,
      comment: literalJson(props.comment),
      lifecycle: { createBeforeDestroy: true },
    });
    this.store = own(this, store, { address, wiring: { name } });

    // Unlike a resource for each key, this one writes in batches, and leaves a store that is on its way out full.
    const keys = new CloudfrontkeyvaluestoreKeysExclusive(this, "keys", {
      provider: props.provider,
      keyValueStoreArn: store.arn,
      lifecycle: { createBeforeDestroy: true },
    });
    keys.addOverride("dynamic.resource_key_value_pair", {
      for_each: expression(this, defineLocal(this, `${address}_keys`, literalJson(props.keys))),
      iterator: "pair",
      content: { key: expression(this, "pair.key"), value: expression(this, "pair.value") },
    });
    this.keys = own(this, keys, { address, wiring: { key_value_store_arn: store.arn } });

    moveFrom(this, props.movedFrom?.store, this.store);
    moveFrom(this, props.movedFrom?.keys, this.keys);
    forget(this, props.movedFrom?.forget ?? []);
  }

  /** The store's ARN. Whatever uses it waits until the keys are written. */
  get arn(): string {
    return this.keys.keyValueStoreArn;
  }

  /** What depends on the store waits until the keys are written. */
  get fqn(): string {
    return this.keys.fqn;
  }
}
