"""Makes exercises of homework that was written for another tool."""
