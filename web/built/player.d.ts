/* tslint:disable */
/* eslint-disable */

/**
 * What the page is answered.
 */
export class Answer {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * What was asked for, or why it is refused.
     */
    readonly body: Uint8Array;
    /**
     * The headers' names and values, in turn.
     */
    readonly headers: string[];
    /**
     * As in HTTP.
     */
    readonly status: number;
}

/**
 * A story, its games and their files.
 */
export class Player {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Answers a request. `now` is in milliseconds since 1970.
     */
    answer(method: string, target: string, body: Uint8Array | number[], now: bigint): Answer;
    /**
     * The story's claim as JSON, given those that the browser holds and the page's address.
     */
    claim(stored: string[], address: string): string;
    /**
     * The content of a stored file.
     */
    file(name: string): Uint8Array | undefined;
    /**
     * Opens a story's bundle. `entropy` must be random; a `seed` makes the dice repeatable.
     */
    constructor(bundle: Uint8Array | number[], name: string, entropy: bigint, seed?: bigint | null);
    /**
     * Takes in a file as the browser holds it, or that it is gone.
     */
    set_file(name: string, content?: Uint8Array | number[] | null): void;
    /**
     * The files that games have written or removed since the last call.
     */
    take_changes(): string[];
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_answer_free: (a: number, b: number) => void;
    readonly __wbg_get_answer_body: (a: number) => [number, number];
    readonly __wbg_get_answer_headers: (a: number) => [number, number];
    readonly __wbg_get_answer_status: (a: number) => number;
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly player_answer: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: bigint) => number;
    readonly player_claim: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly player_file: (a: number, b: number, c: number) => [number, number];
    readonly player_new: (a: number, b: number, c: number, d: number, e: bigint, f: number, g: bigint) => [number, number, number];
    readonly player_set_file: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly player_take_changes: (a: number) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
