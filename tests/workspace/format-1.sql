-- A workspace as format 1 wrote it. Every later release must open it, so never edit this file.
PRAGMA application_id = 1097626739;
PRAGMA user_version = 1;
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB NOT NULL, listed INTEGER NOT NULL DEFAULT 1,
    alt_text TEXT NOT NULL DEFAULT '', typed INTEGER NOT NULL DEFAULT 0, long_description TEXT NOT NULL DEFAULT '',
    approved INTEGER NOT NULL DEFAULT 0, decorative INTEGER NOT NULL DEFAULT 0,
    candidates TEXT NOT NULL DEFAULT '[]', fingerprint TEXT, written_for TEXT,
    notice TEXT, dismissed TEXT NOT NULL DEFAULT '[]', in_document INTEGER NOT NULL DEFAULT 0, place TEXT,
    doubts TEXT NOT NULL DEFAULT '[]', mention TEXT NOT NULL DEFAULT '', seen_text TEXT
);
CREATE INDEX pictures_by_path ON pictures (path);
CREATE UNIQUE INDEX picture_files ON pictures (path) WHERE NOT in_document;
CREATE TABLE rewritten (fingerprint TEXT PRIMARY KEY, original TEXT NOT NULL);
CREATE TABLE saves (turn INTEGER NOT NULL, path BLOB NOT NULL, version TEXT NOT NULL, PRIMARY KEY (turn, path));
CREATE TABLE displaced (picture INTEGER NOT NULL, turn INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (picture, text));
CREATE TABLE doubted (picture INTEGER NOT NULL, text TEXT NOT NULL, doubts TEXT NOT NULL, PRIMARY KEY (picture, text));
CREATE TABLE batch (picture INTEGER PRIMARY KEY, style TEXT NOT NULL);
CREATE TABLE presets (name TEXT PRIMARY KEY, style TEXT NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO pictures VALUES (1, CAST('/site/café.png' AS BLOB), 1, 'A café.', 1, 'Ten tables.', 1, 0,
    '[{"text": "A cafe.", "direction": "backward", "scan": 0.5, "score": 0.25,
       "doubts": [{"text": "cafe", "reason": "unconfirmed"}]}]', 'ab12', 'ab12',
    'shortened', '["person-guess:man", "too-long:"]', 0, NULL, '[]', '', NULL);
INSERT INTO displaced VALUES (1, 1, 'Our café.');
INSERT INTO doubted VALUES (1, 'Our café.', '[{"text": "café", "reason": "unconfirmed"}]');
INSERT INTO pictures VALUES (2, CAST('pasted/pasted-0123456789.png' AS BLOB), 1, 'The picture is blank.', 0, '', 0, 0,
    '[]', NULL, NULL, 'blank', '[]', 0, NULL, '[]', '', NULL);
INSERT INTO pictures VALUES (3, CAST('/site/rule.png' AS BLOB), 0, '', 0, '', 0, 1, '[]', NULL, NULL, NULL, '[]', 0, NULL, '[]', '', NULL);
INSERT INTO pictures VALUES (4, CAST('/site/README.md' AS BLOB), 0, 'A pier.', 1, '', 0, 0, '[]', 'cd34', NULL, NULL, '[]', 1,
    '{"in_document": true, "id": "2", "order": 1, "tree": "/site", "other_trees": ["/pictures"],
      "picture": "address:a.png", "file_name": "a.png",
      "where": "line 3", "alt": "A pier.", "is_description": true, "decorative": false, "long_description": "Long.",
      "caption": "Figure 1", "heading": "Piers", "link_target": "/", "link_text": "Home", "adjacent_link_text": "Next",
      "language": "en", "for_github": true, "context": "Figure 1", "unopened": "remote", "unwritable": "signed",
      "unmarkable": "no mark", "hidden_text": "Old", "is_gone": false}',
    '[{"text": "pier", "reason": "unconfirmed"}]', 'Brighton', 'PIER' || char(10) || 'Open');
INSERT INTO rewritten VALUES ('ef56', 'ab12');
INSERT INTO saves VALUES (1, CAST('/site/café.png' AS BLOB), 'ef56');
INSERT INTO batch VALUES (2,
    '{"words": 9, "detail": 0.5, "vocabulary": 0.5, "tense": null, "nouns": null, "quality": 1.0, "max_chars": null}');
INSERT INTO presets VALUES ('House',
    '{"words": 12, "detail": 0.7, "vocabulary": 0.2, "tense": "ing", "nouns": 4, "quality": 0.9, "max_chars": 250}');
INSERT INTO settings VALUES ('device', '"cpu"'), ('effort', '"fast"'), ('model', '"/models/mine"'),
    ('listening', 'true'), ('listening_words', '8'), ('front', '2'), ('geometry', '"AAAA"'), ('style', '{"words": 30}'),
    ('people', '"as-seen"');
