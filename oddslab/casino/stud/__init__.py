"""Caribbean Stud: `rules`, the `sweep` kernel, the `showdowns` that it counts, and the `answers` that users get."""
