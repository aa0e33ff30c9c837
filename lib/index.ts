export * from "./create-first";
export * from "./edge";
export * from "./load-balancer";
export * from "./rest-api";
export * from "./safety-checks";
export type { RegionProps, SafeProps, TagProps } from "./terraform/props";
