/** A built-in spec's name, its language's code or a locale, or the text of a spec of your own. */
export type Spec = string | { toml: string };
