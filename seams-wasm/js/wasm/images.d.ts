// The types of the module that `images.rs` writes.

/** A built-in spec that has an image. */
export interface BuiltIn {
  name: string;
  code: string | null;
  /** The name of its form that also splits inside speech. */
  fine: string | null;
  url(): URL;
}

export const IMAGES: BuiltIn[];

/** The built-in specs that are there to be extended, and have no image. */
export const BASES: string[];
