"""The diary of dates; and alerts, with their recipients, acknowledgements, saved questions and calendar feeds."""

from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.get_bind().exec_driver_sql("""
        CREATE TABLE diary_entry (
            document_id uuid PRIMARY KEY REFERENCES document ON DELETE CASCADE,
            revision integer NOT NULL,
            counted_on date NOT NULL,
            holds_until date,
            is_unknown boolean NOT NULL,
            term_end date,
            notice_by date,
            renews boolean,
            owners varchar[] NOT NULL,
            changed_at timestamptz NOT NULL
        );
        CREATE INDEX ix_diary_entry_owners ON diary_entry USING gin (owners);
        CREATE TABLE diary_date (
            document_id uuid REFERENCES document ON DELETE CASCADE,
            kind varchar,
            day date,
            renews boolean,
            PRIMARY KEY (document_id, kind, day)
        );
        CREATE INDEX ix_diary_date_day ON diary_date (day);

        CREATE TABLE mail_server (
            id serial PRIMARY KEY,
            host varchar NOT NULL,
            port integer NOT NULL,
            security varchar NOT NULL,
            username varchar,
            password varchar,
            sender varchar NOT NULL
        );
        CREATE TABLE alert_recipient (
            id uuid PRIMARY KEY,
            user_id uuid UNIQUE REFERENCES app_user ON DELETE CASCADE,
            channel varchar UNIQUE,
            kind varchar NOT NULL,
            address varchar,
            signing_key varchar,
            owner_names varchar[] NOT NULL,
            follows_all boolean NOT NULL,
            collection_ids uuid[] NOT NULL,
            lead_days integer[] NOT NULL,
            wants_digest boolean NOT NULL,
            next_look_at timestamptz,
            held_until timestamptz,
            sent_on date,
            digest_on date,
            caught_up_on date
        );
        CREATE TABLE alert_follow (
            recipient_id uuid REFERENCES alert_recipient ON DELETE CASCADE,
            document_id uuid REFERENCES document ON DELETE CASCADE,
            PRIMARY KEY (recipient_id, document_id)
        );
        CREATE INDEX ix_alert_follow_document_id ON alert_follow (document_id);
        CREATE TABLE acknowledgement (
            document_id uuid REFERENCES document ON DELETE CASCADE,
            kind varchar,
            day date,
            by varchar NOT NULL,
            at timestamptz NOT NULL,
            note varchar,
            PRIMARY KEY (document_id, kind, day)
        );
        CREATE TABLE alert_delivery (
            id uuid PRIMARY KEY,
            recipient_id uuid NOT NULL REFERENCES alert_recipient ON DELETE CASCADE,
            made_on date NOT NULL,
            made_at timestamptz NOT NULL,
            state varchar NOT NULL,
            has_digest boolean NOT NULL,
            is_test boolean NOT NULL,
            tries integer NOT NULL,
            error varchar,
            sent_at timestamptz
        );
        CREATE INDEX ix_alert_delivery_recipient_id ON alert_delivery (recipient_id);
        CREATE UNIQUE INDEX ix_alert_delivery_waiting ON alert_delivery (recipient_id) WHERE state = 'waiting';
        CREATE TABLE alert_reminder (
            recipient_id uuid REFERENCES alert_recipient ON DELETE CASCADE,
            document_id uuid REFERENCES document ON DELETE CASCADE,
            kind varchar,
            day date,
            told_at_days integer,
            delivery_id uuid,
            PRIMARY KEY (recipient_id, document_id, kind, day)
        );
        CREATE INDEX ix_alert_reminder_document_id ON alert_reminder (document_id);
        CREATE INDEX ix_alert_reminder_delivery_id ON alert_reminder (delivery_id);
        CREATE TABLE saved_question (
            id uuid PRIMARY KEY,
            recipient_id uuid NOT NULL REFERENCES alert_recipient ON DELETE CASCADE,
            question varchar NOT NULL,
            plan json,
            collection_id uuid REFERENCES collection ON DELETE CASCADE,
            saved_at timestamptz NOT NULL,
            checked_on date NOT NULL,
            problem varchar,
            changed_on date,
            contracts integer NOT NULL,
            answer json NOT NULL
        );
        CREATE INDEX ix_saved_question_recipient_id ON saved_question (recipient_id);
        CREATE TABLE answer_change (
            id uuid PRIMARY KEY,
            question_id uuid NOT NULL REFERENCES saved_question ON DELETE CASCADE,
            found_at timestamptz NOT NULL,
            before json NOT NULL,
            after json NOT NULL,
            delivery_id uuid
        );
        CREATE INDEX ix_answer_change_question_id ON answer_change (question_id);
        CREATE TABLE calendar_feed (
            id uuid PRIMARY KEY,
            recipient_id uuid NOT NULL REFERENCES alert_recipient ON DELETE CASCADE,
            token_hash varchar NOT NULL UNIQUE,
            ending varchar NOT NULL,
            only_mine boolean NOT NULL,
            collection_id uuid REFERENCES collection ON DELETE CASCADE,
            made_at timestamptz NOT NULL
        );
        CREATE INDEX ix_calendar_feed_recipient_id ON calendar_feed (recipient_id);

        ALTER TABLE diary_entry ALTER owners SET STATISTICS 0;
        ALTER TABLE mail_server ALTER password SET STATISTICS 0;
        ALTER TABLE alert_recipient ALTER address SET STATISTICS 0, ALTER signing_key SET STATISTICS 0;
        ALTER TABLE acknowledgement ALTER note SET STATISTICS 0;
        ALTER TABLE saved_question ALTER question SET STATISTICS 0, ALTER plan SET STATISTICS 0;
    """)
