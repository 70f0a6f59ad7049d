in vec2 corner;
flat in vec3 glow;
out vec4 frag_colour;

void main() {
    float inside = max(1.0 - dot(corner, corner), 0.0), halo = inside * inside;
#ifdef REFLECTED
    frag_colour = vec4(glow * halo, 1.0);
#else
    // A wide halo in the light's colour, about a core that burns toward white.
    float core = halo * halo * halo;
    core *= core;
    frag_colour = vec4(glow * (0.35 * halo + 0.8 * core) + 0.2 * core * core * glow.r, 1.0);
#endif
}
