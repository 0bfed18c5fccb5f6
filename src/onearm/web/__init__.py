"""The cabinet: a server on loopback that decides every play, and the pages that show them."""
