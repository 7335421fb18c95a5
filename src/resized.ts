/** A typed array of another length that begins as the old one does. */
export function resized<Column extends Int32Array | Float64Array>(old: Column, length: number): Column {
  const column = new (old.constructor as new (length: number) => Column)(length);
  column.set(old.subarray(0, length));
  return column;
}
