// The shadow map keeps only depth.
void main() {}
