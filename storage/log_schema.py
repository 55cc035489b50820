"""The violation log's tables.

`requests`, `violations`, `marks` and `erasures` hold the entries of one hash chain, and are only
ever added to. `violation_texts` holds what is erased. The search index and the daily counts are
derived from them.
"""

import sqlite_utils
from sqlite_utils.db import Table

migrations = sqlite_utils.Migrations("log")


@migrations()
def create_entries(db: sqlite_utils.Database) -> None:
    context = ["request", "action", "caller", "reference", "source_language", "target_language"]
    context += ["legal_system", "domain", "engine", "glossary_version"]
    finding = ["kind", "severity", "concept", "glossary", "term_status"]
    finding += ["source_term", "target_term", "expected_terms", "text_digest"]
    tables: dict[str, dict[str, type]] = {
        "requests": dict.fromkeys([*context, "follows", "status", "enforced"], str)
        | {"sentences": int},
        "violations": dict.fromkeys([*context, *finding], str),
        "marks": {"violation": int, "aspect": str, "value": str, "author": str, "note": str},
        "erasures": {"through": int},
    }
    db.table("log_head").create({"entry": int, "hash": str, "scrubbed_through": int})
    db.table("log_head").insert({"entry": 0, "hash": "0" * 64, "scrubbed_through": 0})
    for name, columns in tables.items():
        db.table(name).create({"id": int, "time": str, **columns, "hash": str}, pk="id")
        db.execute(f"""
            CREATE TRIGGER {name}_advance_head AFTER INSERT ON {name} BEGIN
                UPDATE log_head SET entry = new.id, hash = new.hash;
            END""")
    db.table("violations").create_index(["time"])
    db.table("marks").create_index(["violation", "aspect"])
    texts = dict.fromkeys(["salt", "source_sentence", "target_sentence", "details"], str)
    db.table("violation_texts").create({"id": int, **texts}, pk="id")
    db.table("recent_requests").create({"digest": str, "time": str}, pk="digest")


@migrations()
def create_search(db: sqlite_utils.Database) -> None:
    latest_mark = "SELECT max(id) FROM marks WHERE violation = violations.id AND aspect ="
    db.create_view(
        "findings",
        f"""SELECT violations.*, source_sentence, target_sentence, details,
            coalesce(review.value, 'open') AS review, review.author AS reviewer,
            review.time AS review_time, review.note, outcome.value AS outcome
        FROM violations LEFT JOIN violation_texts USING (id)
        LEFT JOIN marks AS review ON review.id = ({latest_mark} 'review')
        LEFT JOIN marks AS outcome ON outcome.id = ({latest_mark} 'outcome')""",
    )
    # Each filterable value is one token of the full-text index, which intersects any choice of
    # filters and words quickly. B-trees would need an index for each combination.
    facets = ["request", "action", "caller", "reference", "source_language", "target_language"]
    facets += ["legal_system", "domain", "engine", "glossary_version", "kind", "severity"]
    facets += ["concept", "review", "outcome"]
    tokens = " || ".join(f"' {name.replace('_', '')}0' || hex({name})" for name in facets)
    words = ["source_term", "target_term", "expected_terms", "source_sentence", "target_sentence"]
    words += ["reference", "note"]
    db.create_view(
        "searchable", f"SELECT id AS rowid, {tokens} AS facets, {', '.join(words)} FROM findings"
    )
    Table(db, "searchable").enable_fts(["facets", *words], tokenize="unicode61 remove_diacritics 2")


@migrations()
def create_daily_counts(db: sqlite_utils.Database) -> None:
    db.execute("""
        CREATE TABLE daily_counts (
            measure TEXT, day TEXT, caller TEXT, legal_system TEXT, name TEXT, count INTEGER,
            PRIMARY KEY (measure, day, caller, legal_system, name)
        ) WITHOUT ROWID""")
    counts = {
        "requests": """
            SELECT 'requests' AS measure, new.status AS name, 1 AS count
            UNION ALL SELECT 'sentences', '', new.sentences
            UNION ALL SELECT 'enforced', key, value FROM json_each(new.enforced)""",
        "violations": """
            SELECT 'violations' AS measure, new.kind AS name, 1 AS count
            UNION ALL SELECT 'violated', new.concept, 1 WHERE new.concept IS NOT NULL""",
    }
    for table, rows in counts.items():
        # A text that is taken was counted when it was translated.
        db.execute(f"""
            CREATE TRIGGER {table}_count AFTER INSERT ON {table} WHEN new.action != 'take' BEGIN
                INSERT INTO daily_counts
                SELECT measure, substr(new.time, 1, 10), new.caller, new.legal_system, name, count
                FROM ({rows}) WHERE true
                ON CONFLICT DO UPDATE SET count = count + excluded.count;
            END""")
