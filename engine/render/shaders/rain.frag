in vec2 corner;
flat in float opacity;
out vec4 frag_colour;

void main() {
    frag_colour = vec4(sqrt(1.3 * HORIZON + 0.2), opacity * (1.0 - corner.y * corner.y));
}
