// The types of what the server sends, which docs/api.md describes.

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} call_word
 * @property {string} scoring
 * @property {boolean} lowest_wins
 * @property {boolean} counts_points
 * @property {number} most_players
 * @property {number[]} table_sizes
 * @property {string[]} quick_moves
 * @property {Faces} [faces] Of a deck of four colours.
 * @property {Record<string, any>} settings
 * @property {{ title: string, sentences: string[] }[]} how_to_play
 * @property {Record<string, CardFacts>} cards
 *
 * @typedef {object} Faces
 * @property {Record<string, string>} suits
 * @property {Record<string, string>} ranks
 * @property {Record<string, [kind: string, number: number]>} shown
 *
 * @typedef {{ name: string, label: string, keys: Record<string, any>, clashes: string[] }} Switch
 *
 * @typedef {object} CardFacts
 * @property {string} name
 * @property {number} points
 * @property {number} finish_times
 * @property {string} badge
 * @property {string} note
 */

/**
 * @typedef {Omit<Rules, "cards" | "how_to_play"> & PresetFacts} Preset
 *
 * @typedef {object} PresetFacts
 * @property {string} preset
 * @property {string} country
 * @property {string} line
 * @property {Switch[]} switches
 * @property {boolean} [own_rules]
 *
 * @typedef {object} Catalogue
 * @property {string | null} name The server's.
 * @property {Preset[]} presets On the page, the server's own game is the first of them.
 * @property {{ level: string, name: string }[]} bots
 * @property {{ id: string, emoji: string, text: string }[]} reactions
 * @property {boolean} pairing
 * @property {boolean} leaderboard
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} bot
 * @property {"present" | "away" | "absent" | null} presence
 * @property {boolean} host
 * @property {boolean} ready
 * @property {boolean} stand_in
 * @property {boolean} program
 * @property {number | null} forfeits_at When this person loses a rated game for being away.
 * @property {boolean} hurried This bot made its last move without its full search.
 * @property {boolean} inherited Its holder came after the last result.
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} code
 * @property {"lobby" | "playing" | "finished"} stage
 * @property {number} game
 * @property {Seat[]} seats
 * @property {{ turn_seconds: number, stand_ins: boolean, bot_speed: string, locked: boolean }} settings
 * @property {boolean} hints
 * @property {boolean} rated
 * @property {string | null} tournament
 * @property {boolean} void
 * @property {string | null} next_commitment
 * @property {number} grace_seconds
 * @property {{ member: number, name: string, seat: number, deadline: number | null }[]} requests
 * @property {You | null} you
 *
 * @typedef {object} You
 * @property {number} member
 * @property {number[]} seats
 * @property {boolean} host
 * @property {boolean} idle
 * @property {string | null} salt
 * @property {number | null} timeouts_left
 */

/**
 * @typedef {object} Wait Whom the table waits for. Times are on the server's clock.
 * @property {"turn" | "deal" | "rematch"} kind
 * @property {number[]} seats
 * @property {number | null} deadline When the table goes on by itself.
 * @property {number | null} go_on_at From when the others may go on without them.
 */

/**
 * @typedef {object} Options
 * @property {Record<string, Play>} plays
 * @property {string[]} names_suit
 * @property {Record<string, string>} [refused] A lesson has these. At a table the server is asked.
 * @property {"draw" | "pass" | null} forced
 * @property {Record<string, string[]>} [next]
 * @property {string[]} [not_last]
 * @property {number} [call_from]
 * @property {Record<string, string[]>} [demands]
 * @property {Record<string, number[]>} [swaps]
 * @property {boolean} [draw_on]
 *
 * @typedef {{ next: string[], call: boolean, refused: Record<string, string> }} Play
 */

/**
 * @typedef {object} LogEntry
 * @property {string} kind
 * @property {string} text
 * @property {string} spoken
 * @property {number} [seat]
 * @property {number} [other]
 * @property {string[]} [cards]
 * @property {number} [count]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Result
 * @property {number | null} went_out
 * @property {number[]} out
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
 * @property {Wait | null} [wait]
 * @property {Options | null} options
 * @property {string[]} players
 * @property {number[]} counts
 * @property {boolean[]} called
 * @property {number[]} scores
 * @property {number | null} seat
 * @property {string[]} hand
 * @property {string} top
 * @property {string[]} under
 * @property {string[]} matches The suits that match the top.
 * @property {boolean} anything
 * @property {boolean} halted
 * @property {number} halts
 * @property {string | null} demand
 * @property {number | null} exposed
 * @property {boolean} open_to_cut_ins
 * @property {boolean} can_challenge
 * @property {number[]} waits
 * @property {number[]} out
 * @property {(number | null)[]} partners
 * @property {{ catch?: string, call?: string, cut_in?: Options } | null} [offer]
 * @property {number[]} levels
 * @property {string[]} wild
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
 * In the lobby it has only `table`, `rules`, `wait` and `version`.
 * @typedef {Game & { table: Table, version: number }} State
 */

export {};
