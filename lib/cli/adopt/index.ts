import { readState } from "../state-file";
import { EXIT, type ExitStatus, type Terminal } from "../terminal";
import { writeFunction, writeStore } from "./edge";
import { Inventory, withArn } from "./inventory";
import { lambdaEdgeFunctions, writeLambdaEdge } from "./lambda-edge";
import { adoptListenerRules } from "./listener-rules";
import { Migration } from "./migration";
import { moduleOf } from "./module";
import { writeRestApi } from "./rest-api/api";
import { writeTargetGroup } from "./target-groups";

export interface AdoptOptions {
  /** The listeners whose rules go into a table, by address or ARN. */
  readonly table?: readonly string[];
}

export function adopt(file: string, { table = [] }: AdoptOptions, terminal: Terminal): ExitStatus {
  const { objects, outputs } = readState(file);
  const state = new Inventory(objects.map(withArn), outputs);
  const migration = new Migration(state);
  migration.adoptEach(state.ofType("aws_cloudfront_key_value_store"), "store", writeStore);
  migration.adoptEach(state.ofType("aws_cloudfront_function"), "function", writeFunction);
  migration.adoptEach(lambdaEdgeFunctions(state), "lambda", writeLambdaEdge);
  migration.adoptEach(state.ofType("aws_lb_target_group"), "group", writeTargetGroup);
  adoptListenerRules(migration, table);
  migration.adoptEach(state.ofType("aws_api_gateway_rest_api"), "api", writeRestApi);

  terminal.out(moduleOf(migration));
  // The output usually goes to a file, unread.
  const { length } = migration.refused;
  if (length > 0) terminal.err(`warning: ${length} not adoptable. The comments in the output say which, and why\n`);
  const cautions = migration.accepted.reduce((sum, it) => sum + it.cautions.size, 0);
  if (cautions > 0) terminal.err(`warning: ${cautions} to settle before you apply. Search the output for CHECK\n`);
  return EXIT.clean;
}
