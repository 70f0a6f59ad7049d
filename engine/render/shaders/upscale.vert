// Two triangles over the whole window.

out vec2 uv;

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 6 - gl_VertexID;
    uv = vec2(corner & 1, corner >> 1);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
#ifdef MIRRORED
    uv.x = 1.0 - uv.x;
#endif
}
