"""Alembic runs this file, with the connection that qa_service.database.schema gives it."""

from alembic import context
from sqlmodel import SQLModel

import qa_service.actors.tables
import qa_service.alerts.tables
import qa_service.asking.feedback.tables
import qa_service.audit.tables
import qa_service.library.links
import qa_service.negotiation.tables
import qa_service.register.deadlines.diary
import qa_service.register.deadlines.export
import qa_service.register.tables
import qa_service.review.tables
import qa_service.signatures.seal
import qa_service.signing.tables
import qa_service.tables.tables
import qa_service.templates.tables  # noqa: F401  (importing a table declares it)
from qa_service.database.schema import is_declared, own_schema

connection = context.config.attributes["connection"]
context.configure(
    connection, target_metadata=SQLModel.metadata, include_name=is_declared, version_table_schema=own_schema(connection)
)
context.run_migrations()
