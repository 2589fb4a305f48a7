// What starting any program with Weft's libraries costs.
int main(void) { return 0; }
