// Paints a scene's shapes on the canvas, as src/platform/picture/painter.c does in a window.

const MEASURING_SIZE = 1000;
const HALF_CAPITAL = 0.36; // half a capital letter's height, as a share of the text's size
const CACHE_BUDGET_PIXELS = 12e6;
const CACHE_BUDGET_COUNT = 2000;
const WHITE = 0xffffff;

/** @param {number} colour 0xRRGGBBAA */
function cssColour(colour) {
  return "#" + (colour >>> 0).toString(16).padStart(8, "0");
}

/** @param {number} size @param {boolean} bold */
function cssFont(size, bold) {
  return `${bold ? "bold " : ""}${size}px Tileyard, system-ui, sans-serif`;
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("this browser can't draw on a canvas");
  return context;
}

/** An image that stretches to any box. @param {string} svg */
async function stretchingImage(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [, , width = "64", height = "64"] = (root.getAttribute("viewBox") ?? "").split(/[ ,]+/);
  root.setAttribute("width", width);
  root.setAttribute("height", height);
  root.setAttribute("preserveAspectRatio", "none");
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(root));
  await new Promise((settle) => (image.onload = image.onerror = settle));
  return image;
}

export class Painter {
  #canvas;
  #context;
  #ruler = contextOf(document.createElement("canvas"));
  #scale = 1;
  /** @type {HTMLImageElement[]} */
  #images = [];
  /** Sprites at their size in pixels, and in their tint. @type {Map<string, HTMLCanvasElement>} */
  #cache = new Map();
  #cachedPixels = 0;
  /** Each character's width, regular and bold. @type {Map<string, number>[]} */
  #advances = [new Map(), new Map()];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = contextOf(canvas, { alpha: false });
  }

  /** @param {string[]} svgs */
  async loadSprites(svgs) {
    this.#images = await Promise.all(svgs.map(stretchingImage));
  }

  /**
   * Paints one frame of a size in points, which `drawShapes` hands over.
   * @template T
   * @param {number} width @param {number} height @param {() => T} drawShapes @returns {T}
   */
  frame(width, height, drawShapes) {
    this.#scale = devicePixelRatio;
    const canvas = this.#canvas;
    const [across, down] = [this.#pixel(width), this.#pixel(height)];
    if (canvas.width !== across || canvas.height !== down) {
      canvas.width = across;
      canvas.height = down;
    }
    canvas.style.width = `${across / this.#scale}px`;
    canvas.style.height = `${down / this.#scale}px`;
    if (this.#cachedPixels > CACHE_BUDGET_PIXELS || this.#cache.size > CACHE_BUDGET_COUNT) {
      this.#cache.clear();
      this.#cachedPixels = 0;
    }
    this.#context.save();
    const result = drawShapes();
    this.#context.restore();
    return result;
  }

  /** The small bias sends an edge that two tiles each compute as a half to the same pixel.
   * @param {number} points */
  #pixel(points) {
    return Math.round(points * this.#scale + 1 / 64);
  }

  /** Edges are rounded, not sizes, so that tiles leave no seams. @param {Box} box @returns {Box} */
  #snap(box) {
    const [x, y] = [this.#pixel(box.x), this.#pixel(box.y)];
    const width = this.#pixel(box.x + box.width) - x;
    return { x, y, width, height: this.#pixel(box.y + box.height) - y };
  }

  /** Without kerning, as in the window. @param {string} text @param {number} size
   * @param {boolean} bold */
  measure(text, size, bold) {
    const advances = this.#advances[Number(bold)];
    let total = 0;
    for (const character of text) {
      let advance = advances.get(character);
      if (advance === undefined) {
        this.#ruler.font = cssFont(MEASURING_SIZE, bold);
        advance = this.#ruler.measureText(character).width;
        advances.set(character, advance);
      }
      total += advance;
    }
    return (total * size) / MEASURING_SIZE;
  }

  /** @param {Box} box @param {number} colour @param {number} radius @param {number} stroke */
  rect(box, colour, radius, stroke) {
    if (!(box.width > 0 && box.height > 0)) return;
    const context = this.#context;
    const { x, y, ...size } = this.#snap(box);
    const [width, height] = [Math.max(size.width, 1), Math.max(size.height, 1)];
    context.fillStyle = cssColour(colour);
    if (radius <= 0 && stroke <= 0) {
      context.fillRect(x, y, width, height);
      return;
    }
    const half = Math.min(width, height) / 2;
    const outer = Math.min(Math.max(radius * this.#scale, 0), half);
    const rim = Math.max(this.#pixel(stroke), 1);
    context.beginPath();
    context.roundRect(x, y, width, height, outer);
    if (stroke > 0 && rim < half) {
      context.roundRect(x + rim, y + rim, width - 2 * rim, height - 2 * rim, Math.max(outer - rim, 0));
    }
    context.fill("evenodd");
  }

  /** @param {Box} box @param {number} colour @param {number} stroke */
  line({ x, y, width, height }, colour, stroke) {
    const context = this.#context;
    const scale = this.#scale;
    context.strokeStyle = cssColour(colour);
    context.lineWidth = stroke * scale;
    context.lineCap = "round";
    context.beginPath();
    context.moveTo(x * scale, y * scale);
    context.lineTo((x + width) * scale, (y + height) * scale);
    context.stroke();
  }

  /** @param {number} sprite @param {number} width @param {number} height @param {number} tint */
  #spriteImage(sprite, width, height, tint) {
    const key = `${sprite} ${width} ${height} ${tint}`;
    const known = this.#cache.get(key);
    if (known) return known;
    const image = Object.assign(document.createElement("canvas"), { width, height });
    const context = contextOf(image);
    if (tint === WHITE) {
      context.drawImage(this.#images[sprite], 0, 0, width, height);
    } else {
      const plain = this.#spriteImage(sprite, width, height, WHITE);
      context.drawImage(plain, 0, 0);
      context.globalCompositeOperation = "multiply";
      context.fillStyle = cssColour((tint << 8) | 0xff);
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "destination-in";
      context.drawImage(plain, 0, 0);
    }
    this.#cache.set(key, image);
    this.#cachedPixels += width * height;
    return image;
  }

  /** @param {Box} box @param {number} colour @param {number} sprite @param {number} angle
   * @param {boolean} flip */
  sprite(box, colour, sprite, angle, flip) {
    const sideways = Math.abs(angle % 180) === 90;
    const shift = (box.width - box.height) / 2;
    const area = this.#snap(
      sideways ? { x: box.x + shift, y: box.y - shift, width: box.height, height: box.width } : box,
    );
    const [width, height] = sideways ? [area.height, area.width] : [area.width, area.height];
    if (width < 1 || height < 1 || !this.#images[sprite]?.naturalWidth) return;
    const context = this.#context;
    context.globalAlpha = (colour & 0xff) / 0xff;
    context.translate(area.x + area.width / 2, area.y + area.height / 2);
    context.rotate((angle * Math.PI) / 180);
    context.scale(flip ? -1 : 1, 1);
    context.drawImage(this.#spriteImage(sprite, width, height, colour >>> 8), -width / 2, -height / 2);
    context.resetTransform();
    context.globalAlpha = 1;
  }

  /** @param {Box} box @param {number} colour @param {string} text @param {number} size
   * @param {boolean} bold @param {string} align */
  text(box, colour, text, size, bold, align) {
    const context = this.#context;
    const indent = { center: box.width / 2, right: box.width }[align] ?? 0;
    context.font = cssFont(size * this.#scale, bold);
    context.fillStyle = cssColour(colour);
    context.textAlign = /** @type {CanvasTextAlign} */ (align);
    const baseline = this.#pixel(box.y + box.height / 2 + size * HALF_CAPITAL);
    context.fillText(text, this.#pixel(box.x + indent), baseline);
  }

  /** @param {Box} box */
  clip(box) {
    const context = this.#context;
    context.restore();
    context.save();
    if (box.width <= 0 || box.height <= 0) return;
    const { x, y, width, height } = this.#snap(box);
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
  }
}
