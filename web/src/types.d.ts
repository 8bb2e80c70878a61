// What crosses between the page and the WebAssembly module: see src/platform/web/bridge.h.

type Bytes = Uint8Array<ArrayBuffer>;
type Pointer = number;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How the app starts: in a room, in a game, or else at the menu. Seeds are decimal. */
interface Start {
  room?: string;
  game?: string;
  level?: string;
  seed?: string;
  set?: string[];
  seats?: string[];
  touch?: boolean;
  entropy?: string;
}

type Status = "ok" | "missing" | "failed";

/** ty_input. Its numbers are whole. */
interface Input {
  kind:
    | "keyDown" | "keyUp" | "text" | "pointerMove" | "pointerDown" | "pointerUp" | "wheel"
    | "focus" | "activate" | "blur" | "redraw" | "back" | "open" | "changed" | "answer" | "message" | "ended";
  key?: string;
  pad?: number;
  shift?: boolean;
  control?: boolean;
  secondary?: boolean;
  finger?: number;
  age?: number;
  x?: number;
  y?: number;
  id?: number;
  status?: Status;
  name?: string;
  data?: Bytes | string;
}

type Send = (input: Input) => void;

/** ty_request. */
interface AppRequest {
  kind: string;
  id: number;
  name: string;
  data: Bytes;
  value: number;
  amount: number;
}

interface Answer {
  status: Status;
  data?: Bytes | string;
}

/** ty_region. */
interface Region {
  box: Box;
  id: number;
  role: string;
  label: string;
  disabled: boolean;
  selected: boolean;
}

/** From the program: see src/platform/browser/messages.c. Lengths are in 256ths of a point. */
type RemoteShape =
  | ["rect" | "line" | "clip", box: number[], colour: number, stroke: number, radius: number]
  | ["sprite", box: number[], colour: number, sprite: number, angle: number, flip: boolean]
  | ["text", box: number[], colour: number, text: string, size: number, bold: boolean, align: string];

interface RemoteFrame {
  kind: "frame";
  whole: number[];
  focus: number;
  shapes: RemoteShape[];
  regions: (Omit<Region, "box"> & { box: number[] })[];
}

type RemoteMessage =
  | RemoteFrame
  | { kind: "key" | "title" | "copy" | "sound" | "fullscreen" | "square"; data: string; value: number; amount: number };

/** A connection or a running bot. */
interface Link {
  send(message: string): void;
  close(): void;
}

/** What a link reports. Nothing follows `ended`. */
interface LinkListener {
  opened(greeting: string): void;
  message(text: string): void;
  ended(reason: string): void;
}

interface Game {
  name: string;
  title: string;
  teams: string[];
  bots: string[];
}

/** `code` is the exit code of `tileyard replay --verify`. */
interface Verdict {
  code: number;
  steps?: number;
  result?: string | null;
  hash?: string;
  line?: number;
  error?: string;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): Pointer;
  release(memory: Pointer): void;
  start(options: Pointer): Pointer;
  stop(app: Pointer): void;
  input(app: Pointer, input: Pointer, data: Pointer, length: number, now: number): void;
  advance(app: Pointer, now: number): void;
  wakeTime(app: Pointer): number;
  nextRequest(app: Pointer): number;
  needsDrawing(app: Pointer): number;
  draw(app: Pointer, width: number, height: number, now: number): number;
  sprite(sprite: number): void;
  sound(sound: number): void;
  games(): void;
  verify(bytes: Pointer, length: number): void;
  sampleRate(): number;
  loudness(volume: number): number;
}

interface Window {
  /** For other scripts and the console; it is there once the page has started. */
  tileyard?: { verify(replay: string): Verdict };
}
