"""A bot's account. It marks only one that it makes itself, so a person's never becomes a bot."""

from typing import Any

from tavla.api.credentials import TOKEN, new_secret
from tavla.bots.connection import Connection, RefusedError, server_address
from tavla.bots.secrets_file import Secrets, keep_secrets, path_for, read_secrets
from tavla.club.names import checked_name
from tavla.rules.errors import TavlaError, quoted

_INVITATION_PAGE = "#/me/invitation/"
# The server's own words for these speak to a person in a browser.
_ADVICE = {
    "name_taken": "the name {name} is taken at {url}: choose another, or if it is your bot's, "
    "give its token or the URL with which it was first started",
    "by_invitation": "the club at {url} is by invitation: ask its owner for one, and give that",
    "invitation_used": "the invitation is used, expired or withdrawn: ask the owner for another",
    "barred": "the owner of {url} has barred {name}",
    "signed_out": "the token of {name} has been signed out: give another token, or another name",
    "no_player": "{name} is no longer a player at {url}: start it again to make it one",
    "malformed": "the server at {url} is too old to mark a bot: its owner must upgrade it",
}


class Account:
    """Who a bot is at one server. A token that is given goes before the one that is kept."""

    def __init__(self, url: str, name: str, token: str | None, invitation: str | None) -> None:
        if token is not None and not TOKEN.fullmatch(token):
            raise TavlaError("a token has 32 to 200 URL-safe characters")
        self.url, self.name = server_address(url), checked_name(name)
        invitation = invitation or (url if _INVITATION_PAGE in url else None)
        self._invitation = invitation and invitation.rpartition(_INVITATION_PAGE)[2].strip()
        self.path = path_for(self.url, self.name)
        kept = read_secrets(self.path)
        self.is_kept = kept is not None
        self._secrets = kept or Secrets(token or new_secret())
        self.dice_key = self._secrets.dice_key
        self.connection = Connection(self.url, token or self._secrets.token)
        self.id: str | None = None  # once it is signed in

    async def confirm(self) -> None:
        """Make the account if there is none yet, and refuse one that is not a bot's."""
        try:
            player = await self._player()
        except RefusedError as error:
            advice = _ADVICE.get(error.code or "", "the server at {url} refuses the bot: {reason}")
            words = advice.format(name=quoted(self.name), url=self.url, reason=error)
            raise TavlaError(words) from error
        if not player.get("bot"):
            raise TavlaError(
                f"the token is that of {quoted(player['name'])}, who is not marked as a bot, and "
                "a bot never plays as a person: leave the token out, choose another name, "
                "or ask the owner to mark that account"
            )
        self._keep()
        self.id, self.name = player["id"], player["name"]  # the owner may have renamed it

    async def _player(self) -> Any:
        try:
            return await self.connection.request("GET", "/me")
        except RefusedError as error:
            if error.code != "no_player" or self.id:
                raise
        if await self.connection.request("GET", "/tables?limit=1"):
            raise TavlaError(
                "the token is that of a visitor with matches of her own, which would become a "
                "bot's: leave the token out"
            )
        was_kept = self.is_kept
        self._keep()  # first, or a lost reply would lose the name for good
        naming = {"name": self.name, "bot": True, "invitation": self._invitation}
        try:
            return await self.connection.request("PUT", "/me", naming)
        except RefusedError:
            if not was_kept:
                self.path.unlink()
            raise

    def _keep(self) -> None:
        if not self.is_kept:
            keep_secrets(self.path, self.url, self.name, self._secrets)
            self.is_kept = True
