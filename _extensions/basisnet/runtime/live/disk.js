// The files that Python sees. The author's are all listed from the start, but each is downloaded
// only when a cell opens it. Python cannot wait for a download, so that cell fails and is run again.

/** The folder that holds the page's own, and all of its resources. */
export const ROOT = "/site";
/** The page supplies whatever is opened here: a reader's file, or a picture that it has decoded. */
export const SUPPLIED = "/supplied";

const NEVER_SAVED = ["/dev", "/lib", "/proc", SUPPLIED];
/** An author's file has this modification time until a cell writes to it. */
const UNTOUCHED = Date.UTC(2000, 0);
const ENOENT = 44;

/** @typedef {{time: number, isFolder: boolean, bytes?: Uint8Array}} Entry */

export class Disk {
  /** @type {Map<string, Uint8Array>} */
  downloaded = new Map();
  /** @type {string | undefined} A file that the running cell opened before it was here. */
  missing;

  /**
   * @param {any} FS Emscripten's file system.
   * @param {string} folder The page's, within ROOT.
   * @param {Record<string, {size: number}>} resources By their paths within ROOT.
   */
  constructor(FS, folder, resources) {
    this.FS = FS;
    this.open = FS.open.bind(FS);
    this.sizes = new Map(
      Object.entries(resources).map(([at, { size }]) => [`${ROOT}/${at}`, size]),
    );
    for (const path of [SUPPLIED, `${ROOT}/${folder}`]) FS.mkdirTree(path);
    FS.chdir(`${ROOT}/${folder}`);
    for (const path of this.sizes.keys()) this.writeResource(path);
    for (const method of ["open", "rename"]) {
      const original = FS[method].bind(FS);
      FS[method] = (/** @type {unknown} */ name, /** @type {unknown[]} */ ...rest) => {
        const path = typeof name === "string" ? FS.analyzePath(name).path || name : "";
        if (!this.lacks(path)) return original(name, ...rest);
        this.missing ??= path;
        throw new FS.ErrnoError(ENOENT);
      };
    }
  }

  /** @param {string} path */
  lacks(path) {
    return (this.sizes.has(path) || path.startsWith(`${SUPPLIED}/`)) && !this.downloaded.has(path);
  }

  /** @param {string} path @param {Uint8Array} bytes */
  receive(path, bytes) {
    this.downloaded.set(path, bytes);
    if (this.sizes.has(path)) this.writeResource(path);
    else this.write(path, bytes, UNTOUCHED);
  }

  /** Until it is downloaded, a file is as many zeros. @param {string} path */
  writeResource(path) {
    this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const bytes = this.downloaded.get(path);
    this.write(path, bytes ?? new Uint8Array(), UNTOUCHED, bytes ? 0 : this.sizes.get(path));
  }

  /** @param {string} path @param {Uint8Array} bytes @param {number} time */
  write(path, bytes, time, size = 0) {
    const stream = this.open(path, "w");
    this.FS.write(stream, bytes, 0, bytes.length);
    this.FS.close(stream);
    if (size) this.FS.truncate(path, size);
    this.FS.utime(path, time, time);
  }

  /** @returns {Generator<[string, Entry]>} Each folder comes before what is in it. */
  *list(folder = "") {
    for (const name of this.FS.readdir(folder || "/")) {
      const path = `${folder}/${name}`;
      if (name === "." || name === ".." || NEVER_SAVED.includes(path)) continue;
      const { mode, mtime } = this.FS.lstat(path);
      const isFolder = this.FS.isDir(mode);
      yield [path, { time: Number(mtime), isFolder }];
      if (isFolder) yield* this.list(path);
    }
  }

  save() {
    const entries = new Map(this.list());
    for (const [path, entry] of entries) {
      const isResource = entry.time === UNTOUCHED && this.sizes.has(path);
      if (!entry.isFolder && !isResource) entry.bytes = this.FS.readFile(path);
    }
    const streams = [...this.FS.streams];
    return { entries, streams, positions: streams.map((one) => one?.position), cwd: this.FS.cwd() };
  }

  /** @param {ReturnType<Disk["save"]>} saved */
  restore({ entries, streams, positions, cwd }) {
    const { FS } = this;
    FS.chdir("/");
    const present = new Map(this.list());
    for (const [path, { isFolder }] of [...present].reverse()) {
      if (entries.get(path)?.isFolder !== isFolder) FS[isFolder ? "rmdir" : "unlink"](path);
    }
    for (const [path, { isFolder, bytes, time }] of entries) {
      if (isFolder) FS.mkdirTree(path);
      else if (bytes) this.write(path, bytes, time);
      else if (present.get(path)?.time !== UNTOUCHED) this.writeResource(path);
    }
    FS.chdir(cwd);
    FS.streams = streams.map(
      (one, fd) => one && Object.assign(one, { fd, position: positions[fd] }),
    );
  }
}
