"""The `pincite` command. A command's module is imported only when it runs, so that the rest start quickly."""

import atexit
import gc
import pkgutil
from typing import Any, NamedTuple

import click

from qa_service.cli.exit_codes import ExitCode
from qa_service.errors import PinciteError

_PLUGINS = "pincite.commands"


class Listing(NamedTuple):
    target: str | None  # "module:attribute", or None for a plug-in, which is found by its name
    summary: str


COMMANDS = {
    "ask": Listing("qa_service.cli.questions:ask", "Ask one contract, or all of them."),
    "search": Listing("qa_service.cli.questions:search", "Find passages across contracts."),
    "feedback": Listing("qa_service.cli.feedback:feedback", "Correct an answer, or undo a correction."),
    "terms": Listing("qa_service.cli.terms:terms", "Show or correct what a contract says."),
    "review": Listing("qa_service.cli.review:review", "Check a contract against a playbook."),
    "flag": Listing("qa_service.cli.flags:flag", "Ask about, confirm or override a flag."),
    "queue": Listing("qa_service.cli.flags:queue", "List the contracts that wait for a person."),
    "decide": Listing("qa_service.cli.flags:decide", "Approve, reject or escalate a contract."),
    "playbook": Listing("qa_service.cli.playbooks:playbook", "Show, check, save or try playbooks."),
    "table": Listing("qa_service.cli.tables:table", "Build and export review tables."),
    "register": Listing("qa_service.cli.register:register", "Define your own terms; import or export values."),
    "lint": Listing("qa_service.cli.drafting:lint", "Check a draft for slips."),
    "compare": Listing("qa_service.cli.drafting:compare", "Show what changed between two versions."),
    "redline": Listing("qa_service.cli.drafting:redline", "Mark up a contract for the flags that you pick."),
    "template": Listing("qa_service.cli.templates:template", "Keep the templates that drafts are made from."),
    "fill": Listing("qa_service.cli.templates:fill", "Make drafts from a template."),
    "convert": Listing("qa_service.cli.converting:convert", "Convert Word or Markdown to PDF."),
    "sign": Listing("qa_service.cli.signing:sign", "Send a contract for signature, or sign it."),
    "verify": Listing("qa_service.cli.verifying:verify", "Check a PDF's signatures, or a receipt."),
    "negotiate": Listing("qa_service.cli.negotiation:negotiate", "Take a contract through rounds of drafts."),
    "due": Listing("qa_service.cli.deadlines:due", "List renewals and notice deadlines."),
    "alerts": Listing("qa_service.cli.alerts:alerts", "Follow contracts, and acknowledge their dates."),
    "channel": Listing("qa_service.cli.channels:channel", "Set where alerts go: email, Slack, Teams, webhooks."),
    "chat": Listing("qa_service.cli.chat:chat", "Talk about your contracts."),
    "triage": Listing("qa_service.cli.triage:triage", "Approve or escalate every pending contract."),
    "mcp": Listing("qa_service.cli.assistants:mcp", "Give an AI assistant the tools, over stdio."),
    "tool": Listing("qa_service.cli.assistants:tool", "Call one of those tools yourself."),
    "setup": Listing("qa_service.cli.models:setup", "Choose a model, and keep its key."),
    "usage": Listing("qa_service.cli.models:usage", "Show what chat and triage have cost."),
    "add": Listing("qa_service.cli.uploads:add", "Add contracts from files, folders, ZIPs and emails."),
    "list": Listing("qa_service.cli.library:list_contracts", "List the contracts."),
    "delete": Listing("qa_service.cli.library:delete", "Erase contracts for good."),
    "split": Listing("qa_service.cli.splitting:split", "Split a file into its contracts, or undo that."),
    "alias": Listing("qa_service.cli.library:alias", "Give a contract other names."),
    "link": Listing("qa_service.cli.families:link", "Link an amendment or order form, or undo a link."),
    "status": Listing("qa_service.cli.families:status", "Mark a contract as draft, signed or ended."),
    "collection": Listing("qa_service.cli.collections:collection", "Show, make, rename or delete collections."),
    "move": Listing("qa_service.cli.collections:move", "Move contracts to another collection."),
    "reprocess": Listing("qa_service.cli.upkeep:reprocess", "Read the stored originals again."),
    "reembed": Listing("qa_service.cli.upkeep:reembed", "Rebuild vectors after a change of model."),
    "audit": Listing("qa_service.cli.audit:audit", "Export or verify the audit trail."),
    "login": Listing("qa_service.cli.accounts:login", "Sign in, or show who you are."),
    "logout": Listing("qa_service.cli.accounts:logout", "Sign out."),
    "user": Listing("qa_service.cli.accounts:user", "Add and manage users."),
    "role": Listing("qa_service.cli.accounts:role", "Say who may use each collection."),
    "group": Listing("qa_service.cli.accounts:group", "Give roles to single sign-on groups."),
    "key": Listing("qa_service.cli.accounts:key", "Make, list and revoke API keys."),
    "serve": Listing("qa_service.cli.serving:serve", "Run the server in this terminal."),
    "worker": Listing("qa_service.cli.serving:worker", "Run background jobs without serving."),
    "stop": Listing("qa_service.cli.serving:stop", "Stop the local server and its database."),
    "backup": Listing("qa_service.cli.backups:backup", "Write everything to one file."),
    "restore": Listing("qa_service.cli.backups:restore", "Read a backup into an empty database."),
    "doctor": Listing("qa_service.cli.doctor:doctor", "Check the installation."),
    "eval": Listing(None, "Measure quality on public data sets."),
    "train": Listing(None, "Train the clause ranker."),
}


class Pincite(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        listing = COMMANDS.get(cmd_name)
        target = (listing and listing.target) or _plugin(cmd_name)
        command: click.Command | None = pkgutil.resolve_name(target) if target else None
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, listing.summary) for name, listing in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Keep every failure, foreseen or not, away from the exit codes that report an answer."""
        # Imports make many objects and little garbage. Going over them, then and at the end, is a third of `chat`.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except (click.UsageError, click.exceptions.Exit):
            raise
        except (click.Abort, KeyboardInterrupt):
            ctx.exit(ExitCode.INTERRUPTED)
        except BrokenPipeError:
            import signal

            signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end as any other program does in `... | head`
            signal.raise_signal(signal.SIGPIPE)
        except (PinciteError, click.ClickException, OSError) as error:
            from qa_service.cli.terminal import warn

            warn(f"Error: {error}")
        except Exception:
            import traceback

            traceback.print_exc()
        raise click.exceptions.Exit(ExitCode.ERROR)


def _plugin(name: str) -> str | None:
    from importlib.metadata import entry_points

    return next((plugin.value for plugin in entry_points(group=_PLUGINS, name=name)), None)


@click.group(cls=Pincite, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pincite", prog_name="pincite")
def main() -> None:
    """Ask contracts questions, and get the page and the exact words behind every answer.

    \b
    Start with:  pincite ask contract.pdf "Which law governs?"

    A local server starts when one is needed. To use another, set PINCITE_URL and PINCITE_API_KEY.
    """
    from qa_service.cli import saved_model
    from qa_service.secret_files import hand_to_libraries

    hand_to_libraries()
    saved_model.apply()
