/** The part of the vendored library that the scripts use. */
declare const Idiomorph: {
  morph(
    old: Element,
    fresh: Element,
    options?: {
      callbacks: {
        beforeNodeMorphed(old: Node): boolean;
        beforeAttributeUpdated(name: string): boolean;
      };
    },
  ): void;
};
