// The types of what the server sends, which docs/api.md describes.

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {Record<string, any>} settings
 * @property {{ title: string, sentences: string[] }[]} how_to_play
 * @property {Record<string, { name: string, points: number, badge: string, note: string }>} cards
 */

/**
 * @typedef {object} Catalogue
 * @property {(Rules & { preset: string, country: string, line: string })[]} presets
 * @property {{ level: string, name: string }[]} bots
 * @property {{ id: string, emoji: string, text: string }[]} reactions
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} bot
 * @property {"present" | "away" | "absent" | null} presence
 * @property {boolean} host
 * @property {boolean} ready
 * @property {boolean} stand_in
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} code
 * @property {"lobby" | "playing" | "finished"} stage
 * @property {number} game
 * @property {Seat[]} seats
 * @property {{ turn_seconds: number, stand_ins: boolean, bot_speed: string }} settings
 * @property {boolean} hints
 * @property {number} grace_seconds
 * @property {{ member: number, name: string, seat: number }[]} requests
 * @property {{ member: number, seats: number[], host: boolean } | null} you
 */

/**
 * @typedef {object} Options
 * @property {Record<string, Play>} plays
 * @property {string[]} names_suit
 * @property {Record<string, string>} refused
 * @property {"draw" | "pass" | null} forced
 *
 * @typedef {{ next: string[], call: boolean, refused: Record<string, string> }} Play
 */

/**
 * @typedef {object} LogEntry
 * @property {string} kind
 * @property {string} text
 * @property {string} spoken
 * @property {number} [seat]
 * @property {string[]} [cards]
 * @property {number} [count]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Result
 * @property {number | null} went_out
 * @property {string | null} blocked
 * @property {string[][]} hands
 * @property {number[]} held
 * @property {number[]} points
 * @property {number[]} totals
 * @property {number[]} eliminated
 */

/**
 * @typedef {object} Game What one seat sees. A lesson has no `table` around it.
 * @property {Rules} rules
 * @property {Table} [table]
 * @property {Options | null} options
 * @property {string[]} players
 * @property {number[]} counts
 * @property {boolean[]} called
 * @property {number[]} scores
 * @property {number | null} seat
 * @property {string[]} hand
 * @property {string} top
 * @property {string[]} under
 * @property {string} suit
 * @property {string | null} named
 * @property {number | null} turn
 * @property {number} direction
 * @property {number} debt
 * @property {number} drawn
 * @property {number} stock
 * @property {number} round
 * @property {number} dealer
 * @property {number[]} active
 * @property {string[]} playable
 * @property {boolean} can_draw
 * @property {boolean} can_pass
 * @property {boolean} round_over
 * @property {boolean} game_over
 * @property {number[]} winners
 * @property {{ text: string, spoken: string }[] | null} reckoning
 * @property {string | null} verdict
 * @property {Result[]} results
 * @property {LogEntry[]} log
 */

/**
 * In the lobby it has only `table`, `rules` and `version`.
 * @typedef {Game & { table: Table, version: number, deadline: number | null }} State
 */

export {};
