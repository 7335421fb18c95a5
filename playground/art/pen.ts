/** Shapes for art that is drawn in cells. */
export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export function box(pen: Pen, color: string, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function disc(pen: Pen, color: string, x: number, y: number, radius: number, radiusY = radius): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, radius, radiusY, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function ring(pen: Pen, color: string, x: number, y: number, radius: number, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

function trace(pen: Pen, coordinates: readonly number[]): void {
  pen.beginPath();
  for (let index = 0; index < coordinates.length; index += 2) pen.lineTo(coordinates[index], coordinates[index + 1]);
}

/** Fills a polygon given as x, y, x, y…, with its corners rounded outwards by `radius`. */
export function polygon(pen: Pen, color: string, coordinates: readonly number[], radius = 0): void {
  trace(pen, coordinates);
  pen.closePath();
  pen.fillStyle = pen.strokeStyle = color;
  pen.fill();
  if (radius === 0) return;
  pen.lineJoin = 'round';
  pen.lineWidth = 2 * radius;
  pen.stroke();
}

/** Strokes a line through x, y, x, y… */
export function line(pen: Pen, color: string, width: number, coordinates: readonly number[]): void {
  trace(pen, coordinates);
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = 'round';
  pen.stroke();
}

/** A pen on a new canvas that is not on the page. */
export function offscreenPen(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
}
