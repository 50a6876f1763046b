// Marks a board with the server's tools: by taps, drags and keys.

/**
 * @import { Tool } from "../api.js" @import { Host } from "./board.js"
 * @import { Point, Spot } from "./geometry.js" @import { Pen } from "./palette.js"
 */
import { ARROWS, areaOf, covers, distance, least, nearest, nextSpot } from "./geometry.js";
import { Layer } from "./layer.js";
import { keypad, penRow, pensOf } from "./palette.js";
import { NEW_REGION, Stroke } from "./stroke.js";
import { Typing, takes, toggled } from "./typing.js";

/** A tap this share of a cell away from a small place still counts, if it is on no other. */
const NEAR_LINK = 0.45;
const NEAR_SPOT = 0.75;

const TIPS = {
  paint: "Pick a place, or drag over several.",
  write: "Pick a place, then type or use the keypad.",
  write_list: "Pick a place, then type its numbers with spaces between them.",
  pencil: "Pick a place, then switch its values on and off.",
  cell_to_cell: "Drag from cell to cell.",
  corner_to_corner: "Drag along the grid lines, or pick one.",
  region: "Drag over the cells that belong together.",
};

export class Marker {
  #host;
  #isSetting;
  /** @type {Layer[]} */ #layers = [];
  /** @type {Pen} */ #pen = { tool: "", value: "", label: "" };
  /** @type {{stroke: Stroke, start: Point, isSecond: boolean} | undefined} */ #drag;
  /** The stroke that Shift and the arrows are making. @type {Stroke | undefined} */ #keyStroke;
  #typing = new Typing();
  /** @type {Spot | undefined} */ cursor;

  /** @param {Host} host @param {boolean} isSetting */
  constructor(host, isSetting) {
    this.#host = host;
    this.#isSetting = isSetting;
  }

  /** @param {Tool[]} tools @param {Spot[]} spots */
  update(tools, spots) {
    this.#layers = tools.map((tool) => new Layer(tool, spots));
    if (!this.#layer) {
      // A tap reaches every layer, so a player starts with the one that needs a drag.
      const line = this.#layers.find((it) => it.isLink && !this.#isSetting);
      this.#pen = pensOf(line ?? this.#layers[0])[0];
    }
    this.cursor &&= nearest(this.#layer.stops, this.cursor);
  }

  get #layer() {
    return /** @type {Layer} */ (this.#layers.find((it) => it.tool.name === this.#pen.tool));
  }

  /** The pen's layer, and then those that a tap or a key reaches without it. */
  get #reached() {
    const isPlain = (/** @type {Layer} */ it) => !["region", "pencil"].includes(it.tool.gesture);
    return [this.#layer, ...this.#layers.filter((it) => it !== this.#layer && isPlain(it))];
  }

  get isDragged() {
    return !this.#layer.isTyped;
  }

  get showsCursor() {
    return this.#layer.isTyped;
  }

  get tip() {
    return TIPS[this.#layer.tool.gesture];
  }

  /** The places that can be marked; and those of them to outline, since they may show nothing. */
  get places() {
    const isUnseen = (/** @type {Spot} */ it) => it.width < this.#layer.cellSize;
    const outlined =
      this.#isSetting && !this.#layer.isLink ? this.#layer.spots.filter(isUnseen) : [];
    return {
      live: this.#layers.flatMap((it) => it.tool.places),
      vacant: outlined.map((it) => it.place),
      picked: [],
    };
  }

  /** What is at the cursor, in words. */
  get description() {
    const { cursor } = this;
    if (!cursor) return "";
    const held = (/** @type {Layer} */ layer) => {
      const value = layer.held(cursor.place);
      return value ? `${layer.tool.name} ${value}` : [];
    };
    return this.#layers.flatMap(held).join(", ");
  }

  pad() {
    const { inTurn } = this.#host;
    const held = this.#layer.held(this.cursor?.place ?? "");
    const put = (/** @type {string} */ value) => inTurn(() => this.#putAtCursor(value));
    const press = (/** @type {string} */ key) => inTurn(() => this.#type(key, 0));
    return [
      penRow(this.#layers, this.#pen, (pen) => inTurn(() => this.#choose(pen))),
      this.#layer.isTyped && keypad(this.#layer, held, put, press),
    ];
  }

  /** @param {Point} start @param {boolean} isSecond Whether it is the right button. */
  down(start, isSecond) {
    const pen = isSecond ? this.#secondPen(this.#layer) : this.#pen.value;
    this.#drag = { stroke: new Stroke(this.#layer, pen, start), start, isSecond };
  }

  /** @param {Point[]} points */
  move(points) {
    return this.#drag && this.#draw(this.#drag.stroke, points);
  }

  up() {
    const drag = this.#drag;
    this.#drag = undefined;
    return drag && !drag.stroke.hasMoved && this.#tap(drag.start, drag.isSecond);
  }

  /** @param {{key: string, shiftKey: boolean, timeStamp: number}} event */
  press({ key, shiftKey, timeStamp }) {
    const way = ARROWS[key];
    if (!way || !shiftKey) this.#keyStroke = undefined;
    if (key === "Shift" || key === "Escape") return undefined;
    if (key === "[" || key === "]") return this.#changePen(key === "]" ? 1 : -1);
    const from = this.cursor;
    this.cursor ??= this.#layer.stops[0];
    if (!this.cursor) return undefined;
    if (way) return from || shiftKey ? this.#step(this.cursor, way, shiftKey) : undefined;
    const isPick = key === "Enter" || (key === " " && !takes(this.#layer, key));
    return isPick ? this.#tap(this.cursor, false) : this.#type(key, timeStamp);
  }

  /** @param {Spot} from @param {Point} way @param {boolean} draws */
  #step(from, way, draws) {
    const to = nextSpot(this.#layer.stops, from, way);
    this.#moveCursor(to);
    if (!draws) return undefined;
    this.#keyStroke ??= new Stroke(this.#layer, this.#pen.value, from);
    return this.#draw(this.#keyStroke, [to]);
  }

  /** @param {Stroke} stroke @param {Point[]} points */
  #draw(stroke, points) {
    const actions = this.isDragged ? points.flatMap((it) => stroke.extend(this.#layer, it)) : [];
    return actions.length > 0 && this.#host.act(actions.join("\n"), stroke);
  }

  /** @param {Spot | undefined} spot */
  #moveCursor(spot) {
    this.cursor = spot;
    this.#typing = new Typing();
  }

  /** @param {Pen} pen */
  #choose(pen) {
    this.#pen = pen;
    this.#moveCursor(this.cursor && nearest(this.#layer.stops, this.cursor));
  }

  /** @param {number} by */
  #changePen(by) {
    const pens = this.#layers.flatMap(pensOf);
    const at = pens.findIndex((it) => it.tool === this.#pen.tool && it.value === this.#pen.value);
    this.#choose(pens[(at + by + pens.length) % pens.length]);
  }

  /** The right button erases for a setter, and gives a player a layer's last value. @param {Layer} layer */
  #secondPen(layer) {
    return this.#isSetting ? "" : (layer.tool.values.at(-1)?.name ?? "");
  }

  /** The smallest place under a point, or else the pen's own that is near it. @param {Point} point */
  #targetAt(point) {
    const hits = this.#reached.flatMap((layer) => {
      const spot = layer.spotAt(point);
      return spot ? [{ layer, spot }] : [];
    });
    const hit = least(hits, (it) => areaOf(it.spot));
    if (hit) return hit;
    const layer = this.#layer;
    const spot = nearest(layer.spots, point);
    const reach = (layer.isLink ? NEAR_LINK : NEAR_SPOT) * layer.cellSize;
    const isNear = spot && spot.width < layer.cellSize && distance(spot, point) < reach;
    return isNear ? { layer, spot } : undefined;
  }

  /** @param {Point} point @param {boolean} isSecond */
  #tap(point, isSecond) {
    const before = this.cursor;
    const target = this.#targetAt(point);
    if (!target) return this.#moveCursor(this.#layer.stops.find((it) => covers(it, point)));
    const { layer, spot } = target;
    const own = layer === this.#layer ? this.#pen : pensOf(layer)[0];
    if (layer.isTyped) this.#pen = own;
    this.#moveCursor(nearest(this.#layer.stops, spot));
    const put = (/** @type {string} */ value) => this.#host.act(layer.action(spot.place, value));
    if (layer.tool.gesture === "region") {
      const erases = layer.held(spot.place) && (isSecond || own.value === NEW_REGION);
      return erases ? put("") : own.value === NEW_REGION && !isSecond && put(NEW_REGION);
    }
    if (isSecond) return put(layer.next(spot.place, this.#secondPen(layer), []));
    if (!layer.isTyped) return put(layer.next(spot.place, own.value));
    // The first tap on a number's place only picks it, since a key may follow.
    const [first] = layer.cycle();
    const steps = layer.tool.gesture === "write" && first && before?.place === spot.place;
    return steps && put(layer.next(spot.place, first));
  }

  /** The layers that have the cursor's place; or none, and then the user is told why. */
  #layersAtCursor() {
    const { cursor } = this;
    const layers = this.#reached.filter((it) => cursor && it.tool.places.includes(cursor.place));
    if (!cursor?.place) this.#host.say("Pick a place first.");
    else if (!layers.length)
      this.#host.say(this.#isSetting ? "Nothing can stand there." : "That is part of the puzzle.");
    return layers;
  }

  /** @param {string} value */
  #putAtCursor(value) {
    const [layer] = this.#layersAtCursor();
    if (!layer || !this.cursor) return undefined;
    const { place } = this.cursor;
    const isPencil = layer.tool.gesture === "pencil";
    return this.#host.act(layer.action(place, isPencil ? toggled(layer, place, value) : value));
  }

  /** @param {string} key @param {number} time */
  #type(key, time) {
    const layers = this.#layersAtCursor();
    if (!layers.length || !this.cursor) return undefined;
    const { place } = this.cursor;
    if (key === "Backspace" || key === "Delete") {
      this.#typing = new Typing();
      const holder = [...layers, ...this.#layers].find((it) => it.held(place));
      return holder && this.#host.act(holder.action(place, ""));
    }
    const own = key.toLowerCase();
    const layer = layers.find((it) => takes(it, own));
    if (!layer) return this.#host.say(`“${key}” means nothing there.`);
    const { value, refusal } = this.#typing.press(layer, place, own, time);
    if (refusal) return this.#host.say(refusal);
    return value !== undefined && this.#host.act(layer.action(place, value), this.#typing.entry);
  }
}
