-- Version 2 of a floor's file. Money is in cents, and times are ISO 8601 in UTC.
-- Only `accounts`, `meters` and `jackpots` ever change, and the audit rebuilds them from the rest.
-- A `checksum` covers every other column of its row but `id`: see rows.py.
-- Each column is also given a check of its type: see schema.py.

-- A balance.
CREATE TABLE accounts (
  id            INTEGER PRIMARY KEY,
  kind          TEXT NOT NULL,  -- outside, house, player, hopper or pot
  balance_cents INTEGER NOT NULL,
  CHECK (balance_cents >= 0 OR kind IN ('outside', 'house'))
);

-- Who owns an account.
CREATE TABLE players (
  id         INTEGER PRIMARY KEY,
  account_id INTEGER NOT NULL REFERENCES accounts,
  first      TEXT NOT NULL,
  initial    TEXT NOT NULL,
  last       TEXT NOT NULL,
  born       TEXT NOT NULL,  -- 1950-03-04
  checksum   INTEGER NOT NULL
);

-- The floor's copy of a game, under its SHA-256 digest.
CREATE TABLE games (
  digest TEXT NOT NULL PRIMARY KEY,  -- of the text and the files: see copies.py
  text   TEXT NOT NULL
);

-- A spreadsheet or an image of such a copy.
CREATE TABLE game_files (
  digest  TEXT NOT NULL REFERENCES games,
  name    TEXT NOT NULL,
  content BLOB NOT NULL,
  PRIMARY KEY (digest, name)
);

-- A game as it was installed, and the account that is its hopper.
CREATE TABLE machines (
  id             INTEGER PRIMARY KEY,
  account_id     INTEGER NOT NULL REFERENCES accounts,
  name           TEXT NOT NULL,
  digest         TEXT NOT NULL REFERENCES games,
  price_cents    INTEGER NOT NULL CHECK (price_cents > 0),  -- of the full bet
  lines          INTEGER NOT NULL,                          -- the full bet
  coins          INTEGER NOT NULL,
  jackpot_cents  INTEGER NOT NULL,
  jackpot_one_in INTEGER,  -- these three where two wins are the whole game
  regular_cents  INTEGER,
  regular_one_in INTEGER,
  scheduled      INTEGER NOT NULL CHECK (scheduled IN (0, 1)),
  checksum       INTEGER NOT NULL
);

-- A machine's return and standard deviation at one bet, and their method.
CREATE TABLE figures (
  machine_id     INTEGER NOT NULL REFERENCES machines,
  lines          INTEGER NOT NULL,
  coins          INTEGER NOT NULL,
  bet_mode       TEXT NOT NULL DEFAULT '',  -- empty for the plain bet
  method         TEXT NOT NULL,             -- of the return: exact, numerical or simulated
  rtp            TEXT NOT NULL,             -- 989/1000 if exact, otherwise a decimal
  sd             REAL,
  top_award_rate REAL,
  rtp_margin     REAL,                      -- these two of a figure that was sampled
  sd_margin      REAL,
  checksum       INTEGER NOT NULL,
  PRIMARY KEY (machine_id, lines, coins, bet_mode)
) WITHOUT ROWID;

-- A machine's totals at one bet.
CREATE TABLE meters (
  machine_id     INTEGER NOT NULL REFERENCES machines,
  lines          INTEGER NOT NULL,
  coins          INTEGER NOT NULL,
  bet_mode       TEXT NOT NULL DEFAULT '',
  plays          INTEGER NOT NULL,
  coin_in_cents  INTEGER NOT NULL,
  coin_out_cents INTEGER NOT NULL,
  hand_pay_cents INTEGER NOT NULL,
  jackpots       INTEGER NOT NULL,
  regular_wins   INTEGER NOT NULL,
  PRIMARY KEY (machine_id, lines, coins, bet_mode)
) WITHOUT ROWID;

-- A named jackpot of a machine: its wins, and its pot with the fraction of a cent carried.
CREATE TABLE jackpots (
  machine_id     INTEGER NOT NULL REFERENCES machines,
  name           TEXT NOT NULL,
  account_id     INTEGER REFERENCES accounts,  -- of its pot, if it is progressive
  size_cents     INTEGER NOT NULL,             -- at the full bet, without the pot
  pot            TEXT NOT NULL,                -- 2469/2: its cents, with the fraction carried
  won            INTEGER NOT NULL,
  pot_paid_cents INTEGER NOT NULL,
  PRIMARY KEY (machine_id, name)
);

-- A request id, a bet, its draws, and what they came to.
CREATE TABLE plays (
  id             INTEGER PRIMARY KEY,
  request_id     TEXT NOT NULL UNIQUE,
  time           TEXT NOT NULL,
  player_id      INTEGER NOT NULL REFERENCES players,
  machine_id     INTEGER NOT NULL REFERENCES machines,
  lines          INTEGER NOT NULL,
  coins          INTEGER NOT NULL,
  stops          TEXT NOT NULL,  -- JSON: for each spin, a stop for each reel
  stake_cents    INTEGER NOT NULL,
  win_cents      INTEGER NOT NULL,  -- with any pots
  hand_pay_cents INTEGER NOT NULL,
  jackpot        INTEGER NOT NULL,
  balance_cents  INTEGER NOT NULL,  -- the player's and the hopper's, just after the play
  hopper_cents   INTEGER NOT NULL,
  checksum       INTEGER NOT NULL,
  bet_mode       TEXT NOT NULL DEFAULT '',
  draws          TEXT NOT NULL DEFAULT '',  -- JSON: every draw, unless the stops are all of them
  pots           TEXT NOT NULL DEFAULT ''   -- JSON: the cents that each paid, if any did
);

-- The id of any change but a play, what it asked, and its answer.
CREATE TABLE requests (
  id         INTEGER PRIMARY KEY,
  request_id TEXT NOT NULL UNIQUE,  -- of a change that is not a play
  asked      TEXT NOT NULL,         -- JSON: the change and its arguments
  answer     INTEGER NOT NULL,      -- the player's or the machine's id, or the cents cashed out
  checksum   INTEGER NOT NULL
);

-- A movement of money.
CREATE TABLE transfers (
  id           INTEGER PRIMARY KEY,
  time         TEXT NOT NULL,
  kind         TEXT NOT NULL,  -- deposit, cash_out, fill, stake, feed, win, hand_pay or pot
  from_account INTEGER NOT NULL REFERENCES accounts,
  to_account   INTEGER NOT NULL REFERENCES accounts,
  amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
  play_id      INTEGER REFERENCES plays,
  checksum     INTEGER NOT NULL
);
