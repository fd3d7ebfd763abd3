/** A test keeps this equal to package.json's. */
export const VERSION = "0.2.0";
