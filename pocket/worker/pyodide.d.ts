/** The build puts Pyodide beside the worker. Its own types need the DOM's, so these stand in. */

// biome-ignore lint/suspicious/noExplicitAny: Python's objects have no types here.
export function loadPyodide(options: object): Promise<any>;
