-- What format 2 adds to format-1.sql. Every later release must open the two together, so never edit this file.
PRAGMA user_version = 2;
ALTER TABLE pictures ADD COLUMN notice TEXT;
ALTER TABLE pictures ADD COLUMN dismissed TEXT NOT NULL DEFAULT '[]';
UPDATE pictures SET dismissed = '["person-guess:man", "too-long:"]' WHERE id = 1;
UPDATE pictures SET alt_text = 'The picture is blank.', notice = 'blank' WHERE id = 2;
