"""A package, so that these tests can share one browser and give up Playwright when they are done."""
