// What the server sends. /openapi.json describes each field.

/**
 * @typedef {object} Face
 * @property {string} name
 * @property {string} label
 * @property {"paying" | "wild" | "scatter" | "blank"} role
 * @property {string | null} image
 * @property {string | null} color
 *
 * @typedef {object} Mode
 * @property {string[][]} strips
 * @property {number[][]} paths
 * @property {number[]} cascade
 *
 * @typedef {object} Bet
 * @property {number} lines
 * @property {number} coins
 *
 * @typedef {Bet & {stake_cents: number, top_award: number}} PayBar
 *
 * @typedef {object} Poster
 * @property {string} name
 * @property {string} summary
 * @property {string | null} color
 * @property {string | null} backdrop
 * @property {Face[]} symbols
 *
 * @typedef {object} Workings
 * @property {string} description
 * @property {number} rows
 * @property {Mode} base
 * @property {Mode | null} free
 * @property {number[]} lines
 * @property {number[]} coins
 * @property {number} least_stake_cents
 * @property {PayBar[]} pay_bars
 *
 * @typedef {Poster & Workings} Game
 *
 * @typedef {object} Tally
 * @property {number} balance_cents
 * @property {number} plays
 * @property {number} staked_cents
 * @property {number} won_cents
 * @property {number} net_cents
 * @property {number} last_win_cents
 *
 * @typedef {object} Visit
 * @property {string} id
 * @property {string} player
 * @property {boolean} guest
 * @property {Tally} tally
 * @property {Game} game
 *
 * @typedef {object} Prize
 * @property {string} award
 * @property {string} when
 * @property {string} pays
 *
 * @typedef {object} Entry
 * @property {string} kind
 * @property {string} heading
 * @property {string} name
 * @property {string[][]} terms
 * @property {Prize[]} prizes
 *
 * @typedef {object} PayTable
 * @property {number} stake_cents
 * @property {string} unit
 * @property {Entry[]} base
 * @property {Entry[] | null} free
 * @property {string[]} notes
 *
 * @typedef {object} Return
 * @property {"ready" | "working" | "failed"} status
 * @property {string} text
 * @property {string} note
 *
 * @typedef {[reel: number, row: number]} Cell
 *
 * @typedef {object} Win
 * @property {string} award
 * @property {string} text
 * @property {number | null} line
 * @property {Cell[]} cells
 *
 * @typedef {object} Judged
 * @property {string[][]} shown
 * @property {string[][]} judged
 * @property {Win[]} wins
 * @property {number} won_cents
 *
 * @typedef {object} Spin
 * @property {number[]} tops
 * @property {boolean} suspense
 * @property {number} free_spins
 * @property {Judged[]} windows
 *
 * @typedef {object} Play
 * @property {number} stake_cents
 * @property {number} win_cents
 * @property {boolean} jackpot
 * @property {boolean} capped
 * @property {Spin[]} spins
 * @property {Tally} tally
 *
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {number} balance_cents
 *
 * @typedef {object} Machine
 * @property {number} id
 * @property {string} name
 * @property {number} hopper_cents
 * @property {string} returns
 * @property {string[]} warnings
 * @property {Poster} game
 */

export {};
