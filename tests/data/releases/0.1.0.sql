CREATE TABLE public.comments (
    game text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    ply bigint NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.games (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    variant text NOT NULL,
    title text,
    invite text,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    turn_since bigint NOT NULL,
    details text NOT NULL,
    start_fen text NOT NULL,
    names text,
    mode text NOT NULL,
    status text NOT NULL,
    ply bigint NOT NULL,
    turn bigint NOT NULL,
    previous_fen text NOT NULL,
    last_entry text NOT NULL,
    deadline bigint,
    reply_lease bigint,
    log text NOT NULL
);
CREATE TABLE public.heartbeat (
    at bigint NOT NULL,
    probes bigint NOT NULL
);
CREATE TABLE public.idempotency_keys (
    player text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    fingerprint text NOT NULL,
    resource text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.players (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    token_hash text,
    next_token_hash text,
    stored bigint DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.qiju_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.reviews (
    game text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    player text NOT NULL COLLATE pg_catalog."C",
    lease bigint,
    moves text NOT NULL,
    findings text NOT NULL
);
CREATE TABLE public.saves (
    id text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    note text,
    source text,
    variant text NOT NULL,
    created_at bigint NOT NULL,
    details text NOT NULL,
    start_fen text NOT NULL,
    log text NOT NULL,
    notes text NOT NULL
);
CREATE TABLE public.seats (
    game text NOT NULL COLLATE pg_catalog."C",
    player text NOT NULL COLLATE pg_catalog."C",
    side bigint,
    hidden bigint DEFAULT 0 NOT NULL,
    share_key text,
    created_at bigint NOT NULL,
    variant text NOT NULL,
    mode text NOT NULL,
    status text NOT NULL
);
CREATE TABLE public.variations (
    game text NOT NULL COLLATE pg_catalog."C",
    lines text NOT NULL
);
INSERT INTO public.comments VALUES ('9RnRCqfQHwR9', '5kkyvaMFP3cp', 1, '当头炮');
INSERT INTO public.comments VALUES ('8f80ff161e2d27e555', '5kkyvaMFP3cp', 1, '当头炮');
INSERT INTO public.games VALUES ('9RnRCqfQHwR9', 6, 'xiangqi', '中炮', NULL, 1798190633832, 1798190633860, 1798190633848, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"once","control":null},"phase":"playing","offer":{"kind":"draw","by":"first"},"undone":["h0g2"],"banked":0,"opening":"central-cannon"}', 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1', NULL, 'hotseat', 'playing', 2, 0, 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1', 'h9g7,4', NULL, NULL, 'h2e2,5 h9g7,4');
INSERT INTO public.games VALUES ('4Nzs2cVf6jpB', 3, 'xiangqi', NULL, NULL, 1798190633863, 1798190633872, 1798190633872, '{"settings":{"seating":{"mode":"ai","human":"first"},"level":2,"think":null,"seed":7,"undo":"free","control":null},"phase":"playing","banked":0}', 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKAB1R w - - 0 1', NULL, 'ai', 'playing', 2, 0, 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/R1BAKAB1R b - - 1 1', 'b7e7,3', NULL, NULL, 'h2e2,6 b7e7,3');
INSERT INTO public.games VALUES ('eCeAPw4UcV1r', 5, 'chess', NULL, NULL, 1798190633875, 1798190633888, 1798190633888, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"free","control":{"initial":600000,"increment":2000,"per_move":null}},"phase":"paused","clock":{"left":[601998,601994],"opened_at":0,"left_when_opened":[600000,600000]},"banked":2}', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', NULL, 'hotseat', 'paused', 3, 1, 'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2', 'g1f3,2,601998', NULL, NULL, 'e2e4,3,600000 e7e5,6,601994 g1f3,2,601998');
INSERT INTO public.games VALUES ('uCJU0Xk2BUmU', 2, 'chess960', NULL, NULL, 1798190633889, 1798190633892, 1798190633892, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":3,"undo":"free","control":null},"phase":"playing","banked":0}', 'bnnbrqkr/pppppppp/8/8/8/8/PPPPPPPP/BNNBRQKR w KQkq - 0 1', NULL, 'hotseat', 'playing', 1, 1, 'bnnbrqkr/pppppppp/8/8/8/8/PPPPPPPP/BNNBRQKR w KQkq - 0 1', 'e2e4,3', NULL, NULL, 'e2e4,3');
INSERT INTO public.games VALUES ('svBBM2Yz8vU1', 3, 'jieqi', NULL, NULL, 1798190633902, 1798190633905, 1798190633905, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"off","control":null},"phase":"playing","banked":0}', 'xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2 0 1', NULL, 'hotseat', 'playing', 2, 0, 'xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/C8/2X1X1X1X/1X5X1/9/XXXXKXXXX b R2A2C1P5N2B2r2a2c2p5n2b2 1 1', 'b7b0r,1', NULL, NULL, 'a3a4C,2 b7b0r,1');
INSERT INTO public.games VALUES ('yrhmattTL8Yb', 3, 'renju', NULL, NULL, 1798190633907, 1798190633910, 1798190633910, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"free","control":null},"phase":"playing","banked":0}', '11/11/11/11/11/11/11/11/11/11/11 b', NULL, 'hotseat', 'playing', 2, 0, '11/11/11/11/11/5b5/11/11/11/11/11 w', 'f7,2', NULL, NULL, 'f6,1 f7,2');
INSERT INTO public.games VALUES ('rL9iZW6DRRZW', 2, 'gomoku_exact', NULL, NULL, 1798190633911, 1798190633913, 1798190633913, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"free","control":null},"phase":"playing","banked":0}', '15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b', NULL, 'hotseat', 'playing', 1, 1, '15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b', 'h8,2', NULL, NULL, 'h8,2');
INSERT INTO public.games VALUES ('pY0Q0mzqi1nq', 10, 'gomoku', NULL, NULL, 1798190633920, 1798190633956, 1798190633956, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"free","control":null},"phase":{"finished":{"winner":"first","reason":"five_in_a_row","line":["h8","h9","h10","h11","h12"]}},"banked":0}', '15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 b', NULL, 'hotseat', 'finished', 9, 1, '15/15/15/15/7b7/7b7/7b7/7b7/15/15/15/w14/w14/w14/w14 b', 'h12,5', NULL, NULL, 'h8,4 a1,6 h9,2 a2,2 h10,6 a3,3 h11,5 a4,3 h12,5');
INSERT INTO public.games VALUES ('jxb3XxaXqL7G', 1, 'xiangqi', NULL, NULL, 1798190633960, 1798190633960, 1798190633960, '{"settings":{"seating":{"mode":"ai","human":"first"},"level":10,"think":null,"seed":null,"undo":"free","control":null,"goal":{"kind":"win","side":"first"}},"phase":"playing","banked":0}', '4k4/9/4N4/9/9/8p/9/1C7/9/3K5 w - - 0 1', NULL, 'ai', 'playing', 0, 0, '4k4/9/4N4/9/9/8p/9/1C7/9/3K5 w - - 0 1', '', NULL, NULL, '');
INSERT INTO public.games VALUES ('aU8NvPN2lnuG', 4, 'xiangqi', NULL, 'ClihzDZcVCBdBVn7', 1798190633970, 1798190633988, 1798190633988, '{"settings":{"seating":{"mode":"online","host":"first"},"level":3,"think":null,"seed":null,"undo":"free","control":null},"phase":{"finished":{"winner":"first","reason":"resignation"}},"banked":4,"opening":"central-cannon"}', 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1', NULL, 'online', 'finished', 1, 1, 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1', 'h2e2,7', NULL, NULL, 'h2e2,7');
INSERT INTO public.games VALUES ('8f80ff161e2d27e555', 1, 'xiangqi', '让先', NULL, 1798190634005, 1798190634005, 1798190634005, '{"settings":{"seating":{"mode":"record"},"level":3,"think":null,"seed":null,"undo":"free","control":null},"phase":{"archived":{"winner":"first","reason":"recorded"}},"banked":0,"header":{"tags":{"Black":"乙","Event":"让先","Red":"甲","Result":"1-0"},"names":["甲","乙"]},"opening":"central-cannon"}', 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1', '甲
乙', 'record', 'archived', 3, 1, 'rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2', 'h0g2', NULL, NULL, 'h2e2 h9g7 h0g2');
INSERT INTO public.heartbeat VALUES (0, 0);
INSERT INTO public.idempotency_keys VALUES ('5kkyvaMFP3cp', 'first', 'd4bcf0372985a4c5d318e395da1ef8efe0696099770136fb1c9c64b9cd993dab', '9RnRCqfQHwR9', 1798190633832);
INSERT INTO public.players VALUES ('local', NULL, NULL, NULL, 0, 0);
INSERT INTO public.players VALUES ('5kkyvaMFP3cp', '红方', '3e4d226a0893b7e1a7844fa64e1614690c845388368f6968dc1eeeca8698baa7', NULL, 13, 1798190633821);
INSERT INTO public.players VALUES ('Ph0F5SyOpEyn', '黑方', 'e720188c77a4c4c3032b4e5c37f49d4d9132e846e31abe4745f27ed0298abac2', NULL, 1, 1798190633827);
INSERT INTO public.qiju_migrations VALUES (1, 'schema', '2026-12-25 09:23:54.89606+00', true, '\x75fdf3740dbee63f2c7e6d34f0a3b72061705f427410ec123f3c3ad1f5ac8c35f612a115f40fcda90dc4fc5d86043a95', 115747669);
INSERT INTO public.reviews VALUES ('8f80ff161e2d27e555', 1, '5kkyvaMFP3cp', NULL, 'h2e2 h9g7 h0g2', '[{"score":{"cp":52},"best":"g3g4"},{"score":{"cp":-37},"best":"b9c7"},{"score":{"cp":62},"best":"g3g4"},{"score":{"cp":-42},"best":"b7e7"}]');
INSERT INTO public.saves VALUES ('uC0WDepTRgtw', '5kkyvaMFP3cp', '残局', '备注', '8f80ff161e2d27e555', 'xiangqi', 1798190634640, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"free","control":null},"time_left":null,"outcome":{"winner":"first","reason":"recorded"}}', 'rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1', 'h2e2 h9g7 h0g2', '[{"Black":"乙","Event":"让先","Red":"甲","Result":"1-0"},{"comments":{"1":"当头炮"},"variations":[{"parent":null,"ply":2,"moves":["h7e7"],"comments":{"2":"顺炮"}}]}]');
INSERT INTO public.saves VALUES ('GOfKfeAQtUam', '5kkyvaMFP3cp', 'paused', '备注', 'eCeAPw4UcV1r', 'chess', 1798190634643, '{"settings":{"seating":{"mode":"hotseat"},"level":3,"think":null,"seed":null,"undo":"free","control":{"initial":600000,"increment":2000,"per_move":null}},"time_left":[601998,601992],"outcome":null}', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', 'e2e4,3,600000 e7e5,6,601994 g1f3,2,601998', '[{"Black":"红方","Date":"2026.12.25","White":"红方"},{"comments":{},"variations":[]}]');
INSERT INTO public.seats VALUES ('4Nzs2cVf6jpB', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633863, 'xiangqi', 'ai', 'playing');
INSERT INTO public.seats VALUES ('8f80ff161e2d27e555', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190634005, 'xiangqi', 'record', 'archived');
INSERT INTO public.seats VALUES ('9RnRCqfQHwR9', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633832, 'xiangqi', 'hotseat', 'playing');
INSERT INTO public.seats VALUES ('aU8NvPN2lnuG', '5kkyvaMFP3cp', 0, 0, 'COGSmRiEn1z87ijk7bJHHXC8', 1798190633970, 'xiangqi', 'online', 'finished');
INSERT INTO public.seats VALUES ('aU8NvPN2lnuG', 'Ph0F5SyOpEyn', 1, 0, NULL, 1798190633970, 'xiangqi', 'online', 'finished');
INSERT INTO public.seats VALUES ('eCeAPw4UcV1r', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633875, 'chess', 'hotseat', 'paused');
INSERT INTO public.seats VALUES ('jxb3XxaXqL7G', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633960, 'xiangqi', 'ai', 'playing');
INSERT INTO public.seats VALUES ('pY0Q0mzqi1nq', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633920, 'gomoku', 'hotseat', 'finished');
INSERT INTO public.seats VALUES ('rL9iZW6DRRZW', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633911, 'gomoku_exact', 'hotseat', 'playing');
INSERT INTO public.seats VALUES ('svBBM2Yz8vU1', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633902, 'jieqi', 'hotseat', 'playing');
INSERT INTO public.seats VALUES ('uCJU0Xk2BUmU', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633889, 'chess960', 'hotseat', 'playing');
INSERT INTO public.seats VALUES ('yrhmattTL8Yb', '5kkyvaMFP3cp', NULL, 0, NULL, 1798190633907, 'renju', 'hotseat', 'playing');
INSERT INTO public.variations VALUES ('8f80ff161e2d27e555', '[{"parent":null,"ply":2,"moves":["h7e7"],"comments":{"2":"顺炮"}}]');
ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (game, player, ply);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (player, name);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_next_token_hash_key UNIQUE (next_token_hash);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.qiju_migrations
    ADD CONSTRAINT qiju_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (game);
ALTER TABLE ONLY public.saves
    ADD CONSTRAINT saves_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (game, player);
ALTER TABLE ONLY public.variations
    ADD CONSTRAINT variations_pkey PRIMARY KEY (game);
CREATE INDEX games_awaiting_computer ON public.games USING btree (reply_lease) WHERE (reply_lease IS NOT NULL);
CREATE INDEX games_by_deadline ON public.games USING btree (deadline) WHERE (deadline IS NOT NULL);
CREATE UNIQUE INDEX games_by_invite ON public.games USING btree (invite) WHERE (invite IS NOT NULL);
CREATE INDEX idempotency_keys_by_age ON public.idempotency_keys USING btree (created_at);
CREATE INDEX reviews_running ON public.reviews USING btree (lease) WHERE (lease IS NOT NULL);
CREATE INDEX saves_by_player ON public.saves USING btree (player, created_at, id);
CREATE INDEX seats_by_mode ON public.seats USING btree (player, mode, created_at, game);
CREATE INDEX seats_by_player ON public.seats USING btree (player, created_at, game);
CREATE INDEX seats_by_status ON public.seats USING btree (player, status, created_at, game);
CREATE INDEX seats_by_variant ON public.seats USING btree (player, variant, created_at, game);
ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_game_player_fkey FOREIGN KEY (game, player) REFERENCES public.seats(game, player) ON DELETE CASCADE;
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_player_fkey FOREIGN KEY (player) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_game_fkey FOREIGN KEY (game) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.saves
    ADD CONSTRAINT saves_player_fkey FOREIGN KEY (player) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_game_fkey FOREIGN KEY (game) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_player_fkey FOREIGN KEY (player) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.variations
    ADD CONSTRAINT variations_game_fkey FOREIGN KEY (game) REFERENCES public.games(id) ON DELETE CASCADE;
