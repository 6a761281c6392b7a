"""E-mail: its three containers, and the telling of a reply from what it quotes."""
