mod puzzles;
mod random;
