"""A module for each public function: it reads the question, asks the engine and presents the answer."""
