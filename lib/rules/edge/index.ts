import type { Rule } from "../rule";
import { edgeCodeSyntaxError } from "./edge-code-syntax-error";
import { edgeCodeTooLarge } from "./edge-code-too-large";
import { edgeCodeUnavailableGlobal } from "./edge-code-unavailable-global";
import { edgeCodeUnavailableModule } from "./edge-code-unavailable-module";
import { edgeCodeUnlistedSyntax } from "./edge-code-unlisted-syntax";
import { edgeCodeWithoutHandler } from "./edge-code-without-handler";
import { edgeEventUsedTwice } from "./edge-event-used-twice";
import { edgeFunctionInOtherStack } from "./edge-function-in-other-stack";
import { edgeKindsMixed } from "./edge-kinds-mixed";
import { edgeNameUsedTwice } from "./edge-name-used-twice";
import { edgeStoreNotAssociated } from "./edge-store-not-associated";
import { edgeWrongAssociation } from "./edge-wrong-association";
import { edgeWrongEvent } from "./edge-wrong-event";
import { invalidEdgeFunction } from "./invalid-edge-function";
import { invalidKeyValueStore } from "./invalid-key-value-store";
import { invalidLambdaEdge } from "./invalid-lambda-edge";
import { unpublishedEdgeFunction } from "./unpublished-edge-function";
import { unversionedLambdaEdge } from "./unversioned-lambda-edge";

export const edgeRules: readonly Rule[] = [
  edgeCodeSyntaxError,
  edgeCodeTooLarge,
  edgeCodeUnavailableGlobal,
  edgeCodeUnavailableModule,
  edgeCodeUnlistedSyntax,
  edgeCodeWithoutHandler,
  edgeEventUsedTwice,
  edgeFunctionInOtherStack,
  edgeKindsMixed,
  edgeNameUsedTwice,
  edgeStoreNotAssociated,
  edgeWrongAssociation,
  edgeWrongEvent,
  invalidEdgeFunction,
  invalidKeyValueStore,
  invalidLambdaEdge,
  unpublishedEdgeFunction,
  unversionedLambdaEdge,
];
