/** A built-in spec's name or language code, or the text of a spec of your own. */
export type Spec = string | { toml: string };
