// A right answer to Capture the Flag's exercise. It is for the tests and the benchmark alone.
import java.util.*;

public class Ctf {
    record Square(int x, int y) {
        static Square of(String text) {
            return new Square(Integer.parseInt(text.split(",")[0]), Integer.parseInt(text.split(",")[1]));
        }

        Square step(String way) {
            return new Square(x + (way.equals("right") ? 1 : way.equals("left") ? -1 : 0),
                              y + (way.equals("down") ? 1 : way.equals("up") ? -1 : 0));
        }

        int distance(Square other) { return Math.abs(x - other.x) + Math.abs(y - other.y); }

        public String toString() { return x + "," + y; }
    }

    static class Player {
        String name, team, enemy, flagPick, charges;
        Square spawn, at, target, goal;
        int lives, gun, mine, returns;
        boolean lays, carries;
    }

    static final List<String> WAYS = List.of("up", "down", "left", "right"), TEAMS = List.of("red", "blue");
    static final Map<String, String> keys = new HashMap<>();
    static final Map<Square, Character> tiles = new HashMap<>();
    static final Map<String, Player> players = new HashMap<>();
    static final Map<String, Square> flags = new HashMap<>();
    static List<Square> mines, food;
    static int tick;
    static String result = "playing";

    static int number(String key) { return Integer.parseInt(keys.get(key)); }

    static List<Square> squares(String key) {
        List<Square> found = new ArrayList<>();
        if (keys.containsKey(key))
            for (String word : keys.get(key).split(" ")) found.add(Square.of(word));
        return found;
    }

    static Player playerOn(Square square) {
        for (Player player : players.values())
            if (square.equals(player.at)) return player;
        return null;
    }

    static boolean hasPath(Square from, Square to) {
        if (tiles.getOrDefault(from, '#') == '#') return false;
        for (String way : WAYS)
            if (from.step(way).distance(to) < from.distance(to) && hasPath(from.step(way), to)) return true;
        return from.equals(to);
    }

    static boolean mayShoot(Player me, Square to) {
        return me.gun == number("gun_charge") && me.at.distance(to) <= number("gun_range")
            && (mines.contains(to) || playerOn(to) != null && playerOn(to) != me)
            && (keys.get("walls_block_shots").equals("off") || hasPath(me.at, to));
    }

    static void judge(Player me, String[] pick) {
        char tile = tiles.getOrDefault(me.at.step(pick[0]), '#');
        if (WAYS.contains(pick[0]) && (tile == '.' || tile == me.team.charAt(0))) me.goal = me.at.step(pick[0]);
        if (pick[0].equals("shoot") && mayShoot(me, Square.of(pick[1]))) me.target = Square.of(pick[1]);
        if (pick[0].equals("mine")) me.lays = me.mine == number("mine_charge") && !mines.contains(me.at);
        if (pick[0].equals("take") && !me.carries && flags.get(me.enemy).equals(me.at)) me.flagPick = "take";
        if (pick[0].equals("drop") && me.carries) me.flagPick = "drop";
        if (pick[0].equals("charge")) me.charges = pick[1];
    }

    static void explode(Deque<Square> lit, List<Player> acting) {
        while (!lit.isEmpty()) {
            Square square = lit.pop();
            if (!mines.remove(square)) continue;
            for (Player player : players.values())
                if (player.at != null) player.lives -= Math.max(0, 2 - player.at.distance(square));
            if (keys.get("chain_mines").equals("on"))
                for (String way : WAYS) lit.add(square.step(way));
        }
        for (Player player : acting) {
            if (player.lays) mines.add(player.at);
            if (player.lays) player.mine = 0;
            player.lays = false;
        }
        for (Player player : players.values()) {
            if (player.at == null || player.lives > 0) continue;
            player.at = null;
            player.lives = player.gun = player.mine = 0;
            player.carries = false;
            player.returns = tick + number("respawn");
            acting.remove(player);
        }
    }

    static List<Player> readOrders(String line) {
        List<Player> acting = new ArrayList<>();
        for (String order : line.split(" \\| ")) {
            Player me = players.get(order.split(" ")[0]);
            if (me == null || me.at == null) continue;
            me.goal = me.target = null;
            me.flagPick = me.charges = "";
            for (String pick : order.split(" ", 2)[1].split("; ")) judge(me, pick.split(" "));
            acting.add(me);
        }
        return acting;
    }

    static void playTick(List<Player> acting) {
        tick++;
        Deque<Square> lit = new ArrayDeque<>();
        for (Player me : acting) {
            if (me.target == null) continue;
            me.gun = 0;
            if (playerOn(me.target) != null && playerOn(me.target) != me) playerOn(me.target).lives--;
            lit.add(me.target);
        }
        explode(lit, acting);
        for (Player me : acting) {
            if (!me.flagPick.isEmpty()) me.carries = me.flagPick.equals("take");
            if (me.flagPick.equals("drop") && tiles.get(me.at) == me.team.charAt(0)) {
                result = me.team;
                return;
            }
        }
        for (Player me : acting) {
            if (me.goal == null || playerOn(me.goal) != null) continue;
            lit.add(me.at = me.goal);
            if (me.carries) flags.put(me.enemy, me.at);
        }
        explode(lit, acting);
        for (Player me : players.values())
            if (food.remove(me.at)) me.lives++;
        for (Player me : acting) {
            if (me.charges.equals("gun")) me.gun = Math.min(me.gun + 1, number("gun_charge"));
            if (me.charges.equals("mine")) me.mine = Math.min(me.mine + 1, number("mine_charge"));
        }
        respawn();
        if (tick == number("max_ticks")) result = "draw";
    }

    static void respawn() {
        for (Player me : players.values()) {
            if (me.at != null || tick < me.returns || playerOn(me.spawn) != null) continue;
            me.at = me.spawn;
            me.lives = number("lives");
        }
    }

    static String list(List<Square> squares) {
        return squares.isEmpty() ? "-" : squares.toString().replaceAll("[\\[\\]]", "").replace(", ", ";");
    }

    static void printState() {
        StringBuilder out = new StringBuilder("state result=" + result);
        for (Player p : players.values())
            out.append(String.format(" %1$s.at=%2$s %1$s.lives=%3$d %1$s.gun=%4$d %1$s.mine=%5$d",
                                     p.name, p.at == null ? "-" : p.at, p.lives, p.gun, p.mine));
        for (String team : TEAMS) {
            String carrier = "-";
            for (Player p : players.values())
                if (p.carries && p.enemy.equals(team)) carrier = p.name;
            out.append(" " + team + ".flag=" + flags.get(team) + " " + team + ".carrier=" + carrier);
        }
        System.out.println(out + " mines=" + list(mines) + " food=" + list(food));
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        for (String line; !(line = input.nextLine()).equals("map:");)
            keys.put(line.split(": ")[0], line.split(": ")[1]);
        int y = 0;
        for (String row; !(row = input.nextLine()).equals("play"); y++)
            for (int x = 0; x < row.length(); x++) tiles.put(new Square(x, y), row.charAt(x));
        for (String team : TEAMS) {
            flags.put(team, squares(team + "_flag").get(0));
            int number = 0;
            for (Square spawn : squares(team + "_spawns")) {
                Player player = new Player();
                player.team = team;
                player.enemy = TEAMS.get(1 - TEAMS.indexOf(team));
                player.spawn = spawn;
                players.put(player.name = team + ++number, player);
            }
        }
        mines = squares("mines");
        food = squares("food");
        respawn();
        while (input.hasNextLine()) {
            String line = input.nextLine();
            if (line.startsWith("food")) food.add(Square.of(line.split(" ")[1]));
            else playTick(readOrders(line));
            printState();
        }
    }
}
