"""One table, whether it is casual, practising or silent."""
