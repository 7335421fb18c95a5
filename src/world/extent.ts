import { checkNumber } from '../arguments.js';
import type { Size } from '../grid/geometry.js';

/** Requires a size that may have fractions, given as one number or as both sides. */
export function checkExtent(name: string, size: number | Size, least: number, most: number): Size {
  const { width, height } = typeof size === 'object' && size ? size : { width: size, height: size };
  return { width: checkNumber(name, width, least, most), height: checkNumber(name, height, least, most) };
}
