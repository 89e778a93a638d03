/**
 * The interface between the shell and a game. A game is the folder `static/<name>/`, with:
 *
 * - `game.js`, whose default export is a {@link Game}
 * - `game.css`, which may `@import` others. Prefix class names, since one page can load two games
 * - `cover.svg`, 16 by 9, for the home page and invitations, which then don't have to load the
 *   game's scripts
 * - `en.json` and `fr.json`. The shell reads `name`, `tagline`, `players`, `length`,
 *   `refusal.<code>`, and `option.<key>.label`, `.help` (optional) and `.<value>`.
 *   Every event kind has an entry, or a group of them, at `event.<kind>`. Every action kind has
 *   one at `action.<kind>`, which completes "Léa wanted to …" when the console shows a lost race
 *
 * The language can change at any time. The shell then builds everything anew, so a game must look
 * up its texts when it builds an element, never when its module is imported.
 */

import { addStyles } from "./dom.js";
import { loadScript } from "./net/files.js";
import { loadWords } from "./words.js";

/**
 * @typedef {{kind: string, [field: string]: any}} Action
 * @typedef {{kind: string, [field: string]: any}} GameEvent
 * @typedef {"easy" | "normal" | "hard" | "expert" | "master"} Level
 * @typedef {"relaxed" | "normal" | "quick"} Pace
 * @typedef {({type: "ack", version?: number} | ({type: "refused"} & Problem))} Answer
 *
 * The parts of the server's frames, from app/tables/frames.py. A test fails if the two differ.
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} [message]
 * @property {Record<string, string | number>} [values]
 *
 * @typedef {object} Seat
 * @property {number} member
 * @property {string} name
 * @property {string} colour
 * @property {boolean} connected
 * @property {Level | null} bot
 * @property {"idle" | "disconnected" | "held" | "left" | "removed" | null} away
 * @property {number} wins
 * @property {boolean} new
 * @property {boolean} ready
 * @property {boolean} sitting_out
 * @property {number | null} plays_on
 * @property {boolean} untimed
 * @property {boolean} program
 *
 * @typedef {object} Spectator
 * @property {number} member
 * @property {string} name
 * @property {boolean} connected
 * @property {number} wins
 * @property {boolean} wants_seat
 * @property {number | null} claims_member
 * @property {boolean} knocking
 * @property {string | null} colour
 * @property {boolean} sitting_out
 * @property {number | null} plays_on
 * @property {boolean} untimed
 * @property {boolean} program
 *
 * @typedef {object} Table
 * @property {string} code
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {Record<string, number | null>} timing
 * @property {Pace | null} pace
 * @property {number | null} first
 * @property {number} host
 * @property {boolean} locked
 * @property {boolean} password
 * @property {boolean} chat
 * @property {string[]} colours
 * @property {number} min_players
 * @property {number} max_players
 * @property {number} matches
 * @property {Spectator[]} spectators
 * @property {Problem | null} blocker
 * @property {string} title
 * @property {boolean} knock
 * @property {"longest" | "winner_stays"} rotation
 * @property {number | null} owner
 * @property {number | null} paused_by
 * @property {number[]} queue
 * @property {number[]} lineup
 * @property {boolean} shareable
 * @property {number[]} tvs
 * @property {Tournament | null} tournament
 * @property {string | null} parent
 * @property {string | null} daily The day, if this is a try at the deal of the day.
 * @property {string | null} season
 * @property {number | null} meeting
 * @property {number[]} coming
 *
 * @typedef {object} Tournament
 * @property {number} n
 * @property {number} round
 * @property {number} rounds
 * @property {"playing" | "between" | "over"} status
 * @property {number} seats
 * @property {boolean} paused
 * @property {{code: string, members: number[]}[]} tables
 * @property {{member: number, name: string, score: number}[]} ranking
 * @property {number[][]} next Between rounds, the members at each table of the next one.
 *
 * @typedef {object} TableProgress
 * @property {string} code
 * @property {boolean} over
 * @property {number[]} scores
 * @property {number | null} moved_at
 *
 * @typedef {object} Timer
 * @property {number} id
 * @property {string} name
 * @property {number | null} mover
 * @property {boolean} skippable
 * @property {number | null} total_ms
 * @property {number | null} left_ms
 * @property {boolean} [discreet]
 * @property {boolean} [stretchable]
 * @property {boolean} [stretched]
 * @property {number} [stretched_by]
 *
 * @typedef {object} CompanionSeat
 * @property {number} seat
 * @property {Action[]} legal
 *
 * @typedef {object} Result
 * @property {"finished" | "ended" | "abandoned" | "closed" | "too_long" | "failed"} ending
 * @property {number[]} winners
 * @property {string} seed
 *
 * @typedef {object} ChatLine
 * @property {number} n
 * @property {number} member
 * @property {string} name
 * @property {string} [text]
 * @property {"bravo" | "laugh" | "wow" | "ouch" | "hmm" | "hurry"} [reaction]
 * @property {"seat_held" | "seat_taken_back" | "seat_given" | "seat_claimed" | "seat_reclaimed"
 *   | "player_left" | "player_removed" | "new_host"} [news]
 */

/**
 * A `state` frame. `view` is null in the lobby, where no board is shown.
 * @template [Public=any], [Private=any], [FaceUp=any]
 * @typedef {object} State
 * @property {"lobby" | "playing" | "over"} status
 * @property {number | null} you
 * @property {number | null} me
 * @property {Seat[]} seats
 * @property {Table} table
 * @property {string | null} match
 * @property {number} version
 * @property {{public: Public, private: Private | null, face_up?: FaceUp}} view
 *   Only a replay with all cards up has `face_up`.
 * @property {GameEvent[]} events
 * @property {Action[]} legal
 * @property {number[]} scores
 * @property {number[][]} rounds
 * @property {Timer | null} timer
 * @property {"host" | "asleep" | "gathering" | null} paused
 * @property {number | null} stand_in
 * @property {string | null} seal
 * @property {Result | null} result
 * @property {CompanionSeat[]} [shared] Present on a device that several people play on. A board
 *   then gets a `you` of null, and `legal` holds the moves of the person whose turn it is.
 * @property {number[]} [bot_moved] The people whose latest move was made by a bot. The page adds it.
 * @property {number} [received] When the page got this frame, by `performance.now()`.
 */

/**
 * The part of a seat that a board may read.
 * @typedef {Pick<Seat, "member" | "name" | "colour" | "connected" | "bot" | "away" | "wins">
 *   & {program?: boolean}} BoardSeat
 */

/**
 * The part of a {@link State} that a board may read. A replay and a lesson have no live table, and
 * provide only this much.
 * @template [Public=any], [Private=any], [FaceUp=any]
 * @typedef {Omit<State<Public, Private, FaceUp>, "me" | "seats" | "table"> & {
 *   seats: BoardSeat[],
 *   table: Pick<Table, "game" | "options"> & {spectators?: Spectator[]},
 * }} BoardState
 */

/**
 * What the shell hands a board.
 * @typedef {object} Stage
 * @property {(action: Action) => Promise<Answer>} act Plays one of `legal`. Call it directly from
 *   the press handler, because races are timed by the press. The shell tells the player about a
 *   refusal or a lost race.
 * @property {(text: string, mine?: boolean) => void} status Sets the status line, at any time.
 *   `mine` means that the table waits for this viewer. The shell then lights the line, plays a
 *   sound, vibrates and changes the tab's title.
 * @property {(text: string) => void} toast Shows a short message away from the controls, and
 *   announces it to screen readers.
 * @property {(id: string, text: string, near?: Element) => void} hint Shows a beginner's hint, once
 *   for each `id`. Call it in `show` for every hint that is true: one that is left out goes.
 * @property {(count: number) => string[]} news The latest moves worth a caption, newest first.
 * @property {{state: () => "open" | "said" | null, say: () => void}} [goOn] Present at a live
 *   table. `state` says whether a `discreet` window is open to this player, and `say` tells the
 *   table that they are done with it.
 * @property {boolean} replay Nothing can be played, and the viewer may jump about.
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element Fills the size container `board`, which clips it. The notices
 *   above the board make the element about 50 px shorter than the container.
 * @property {(state: BoardState) => void | Promise<unknown>} show Shows a state at once, then animates
 *   its `events`. These are empty on connecting, after a jump, when only the table changed, and
 *   when controls that were kept or held still (see press.js) are free again.
 *   A score sheet waits for the promise, for up to three seconds, before it covers the board.
 * @property {() => void} [close] Stops its timers. Each match gets a new board.
 */

/**
 * An option in the lobby. `rare` ones are folded away under "House rules". An option that differs
 * from its `usual` value is listed for everyone. A `set` is any subset of its values. `counts` maps
 * items to numbers, and holds only those that the host has set. `base` gives the others.
 * @typedef {{key: string, rare?: boolean, usual?: any} & (
 *   | {kind: "switch"}
 *   | {kind: "number", min: number, max: number}
 *   | {kind: "choice", values: (string | number)[]}
 *   | {kind: "set", values: (string | number)[], min: number, picture?: (value: any) => Node}
 *   | {kind: "counts", max: number, name: (item: string) => string, picture: (item: string) => Node,
 *      base: (options: Record<string, any>, players: number) => Record<string, number>}
 * )} OptionField
 *
 * @typedef {{text: string, options?: Record<string, unknown>, pace?: Pace}} Suggestion
 *
 * Who an event is worded for: the move list, which stays on the page; the screen reader, which
 * hears it once; or the log of a match that has ended, which may tell all.
 * @typedef {"list" | "live" | "record"} Audience
 *
 * Each seat's total, with the round under way as it stands, and whether the lowest wins.
 * `colours` are for a game in which a seat's colour can change.
 * @typedef {{totals: number[], fewest?: boolean, colours?: (string | undefined)[]}} Standing
 *
 * A big moment. The shell shows it, with an outline round the board's `[data-seat]` of each player
 * that it touches. It must say nothing that a spectator may not know.
 * @typedef {object} Beat
 * @property {string} title A word or two.
 * @property {import("./lib/sound.js").Sound} sound
 * @property {number} seat Who brought it about.
 * @property {number} huge The change of score at which a beat is at its largest.
 * @property {number[]} [coming] By seat, the changes of score, if only a later move pays them.
 */

/**
 * A sentence of the engine's coach.
 * @typedef {{key: string, values: Record<string, string | number>}} Remark
 *
 * Words what the engine's coach says. Its remarks include `about`, on how it judges, and `recall`,
 * with `right` and `count`, if it measures that.
 * @typedef {object} Coach
 * @property {(action: Action | null, state: BoardState) => string} move Completes "Better: …".
 * @property {(remark: Remark, table: Pick<BoardState, "seats">) => string} remark
 */

/**
 * @typedef {object} Game
 * @property {(stage: Stage) => Board} board
 * @property {() => Element} [cover] For a game with no `cover.svg`: a picture that scales to its box.
 * @property {OptionField[]} options
 * @property {(state: State) => Suggestion[]} suggest Suggestions for the host, leaving out those
 *   already followed.
 * @property {(options: Record<string, any>) => {picture: Element, text: string}[]} primer
 *   The game in three pictures, each 4 by 3.
 * @property {(options: Record<string, any>) => Node} rules Headings start at `h3`. From the home
 *   page, `options` is empty.
 * @property {(event: GameEvent, table: Pick<BoardState, "seats" | "you">, audience: Audience)
 *   => string | null} describe One sentence, or null for an event not worth telling.
 * @property {(state: BoardState) => Node | null} sheet How the round just ended adds up. Shown during a
 *   `skippable` timer that is not `discreet`, and in the result. The shell adds the heading, the
 *   totals and the buttons.
 * @property {(event: GameEvent, you: number | null) => "me" | "table" | "nobody"} [concerns] Who
 *   should be told of an event. By default, an event concerns "me" if its `seat` is mine.
 * @property {(state: BoardState) => Standing} [standing] Without it, only finished rounds count.
 * @property {(state: BoardState) => boolean} [lastChance] Whether this is the last chance to make
 *   the plays that are legal now.
 * @property {(action: Action, state: BoardState) => unknown} [stakes] What a play stands to change.
 *   A play that was let pass is asked about again when this changes.
 * @property {(event: GameEvent) => boolean} [isOutcome] Whether an event follows from an earlier
 *   move of its `seat`. If a bot made that move, the event is told as the bot's too.
 * @property {(state: BoardState) => Beat | null} [beat] The big moment in this state's events.
 * @property {(event: GameEvent) => [award: string, seat: number][]} [merits] The awards that an
 *   event counts towards. Each is worded at `award.<award>.title` and `.for`, which gets `count`.
 * @property {(state: BoardState) => Node | null} finale Anything more to show in the match's
 *   result.
 * @property {Level[]} [levels] Its bots' levels, if they go past `hard`.
 * @property {URL} [presets] Its `presets.json`, worded at `preset.<key>.name` and `.help`.
 * @property {Coach} [coach] If its engine has a coach.
 * @property {boolean} [lesson] Whether its engine has a lesson. Its texts are `lesson.end` and
 *   `lesson.<step>.ask`, and also `.done` for a step that is followed by something to watch.
 * @property {(action: Action, state: BoardState) => string[]} [controls] The selectors of what is pressed
 *   to play an action, in order. Lessons and advice light them. One that has been pressed should
 *   stop matching.
 * @property {(state: BoardState, seat: number) => {kind: string, label: string, whyNot: string, idle: boolean}[]} [reactions]
 *   For a game that can be shared: the buttons at this seat's edge of the screen, the main one first.
 *   Each plays the seat's legal action of that kind, and `whyNot` answers a press when there is none.
 *   An `idle` one has nothing to react to, and is hidden.
 * @property {(action: Action) => boolean} [races] Whether to show a photo finish when a rival's
 *   move beats this action. Without it, every action gets one.
 */

/**
 * Loads a game with its catalogue and stylesheet. A failure is logged, and rejects with an error
 * that is also a {@link Problem}, for the page to show.
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  const [module] = await Promise.all([
    loadScript(`${name}/game.js`),
    loadWords(name),
    addStyles(`${name}/game.css`),
  ]);
  return module.default;
}
