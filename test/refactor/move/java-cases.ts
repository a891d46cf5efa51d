// Java moves that succeed.
export const JAVA_CASES = [
  {
    name: 'updates the clause, every kind of import, qualified names and links',
    args: { symbol: 'Price', to: 'src/com/money/Price.java' },
    files: `
      //- src/com/«shop|money»/Price.java
      package com.«shop|money»;

      import «com.money.Cents|com.shop.Item»;

      /** Unlike a {@link «|com.shop.»Cart}. */
      public class Price {
        public static final Price FREE = new Price();
        public static class Tag {}
        public Price() {}
        Cents cents;
        Item item;
      }
      //- src/com/money/Cents.java
      package com.money;

      «import com.shop.Price;

      |»public class Cents { Price price; }
      //- src/com/shop/Item.java
      package com.shop;«|

      import com.money.Price;»

      /** Has a {@link Price#Price()}. */
      public class Item { Price price = new Price(); }
      //- src/com/shop/Cart.java
      package com.shop;

      /** Sums each {@link «|com.money.»Price#FREE}. */
      public class Cart {}
      //- src/com/app/Main.java
      package com.app;

      import static com.«shop|money».Price.FREE;

      «|import com.money.Price.Tag;
      »import com.shop.Item;
      «import com.shop.Price.Tag;
      |»import java.util.List;

      class Main { List<com.«shop|money».Price> prices = List.of(FREE); Tag tag; Item item; }
      //- src/com/app/Wild.java
      package com.app;

      «|import com.money.Price;
      »import com.shop.*;

      class Wild { Price price; Item item; }
    `,
  },
  {
    name: 'widens by as little as will do',
    args: { symbol: 'Base', to: 'com.core' },
    files: `
      //- src/com/«shop|core»/Base.java
      package com.«shop|core»;«|

      import com.shop.Helper;»

      @Deprecated
      «|public »abstract class Base {
        «|public »static int count;
        int unused;
        «|protected »Base() {}
        «|protected »abstract void run();
        «protected|public» Helper helper() { return new Helper(); }
      }
      //- src/com/shop/Helper.java
      package com.shop;

      «|public »class Helper {
        «|public »Helper() {}
        Helper(int size) {}
        public void help() {}
      }
      //- src/com/shop/Job.java
      package com.shop;«|

      import com.core.Base;»

      class Job extends Base {
        @Override «|protected »void run() { Base.count++; }
        static void start(Base other) { other.helper().help(); }
      }
    `,
  },
  {
    name: 'widens a class that a caller never names',
    args: { symbol: 'User', to: 'src/com/app' },
    files: `
      //- src/com/shop/Shop.java
      package com.shop;

      public class Shop {
        «|public »static class Till {}
        public static Till till() { return null; }
      }
      //- src/com/«shop|app»/User.java
      package com.«shop|app»;«|

      import com.shop.Shop;»

      class User { String text = Shop.till().toString(); }
    `,
  },
  {
    name: 'keeps a member inherited through a class that leaves the package',
    args: { symbol: 'Middle', to: 'src/com/app' },
    files: `
      //- src/com/shop/Base.java
      package com.shop;

      public class Base {
        «|protected »void open() {}
        void close() {}
        void reopen() { close(); }
      }
      //- src/com/«shop|app»/Middle.java
      package com.«shop|app»;«|

      import com.shop.Base;»

      public class Middle extends Base { Own own; }

      class Own {}
      //- src/com/shop/User.java
      package com.shop;«|

      import com.app.Middle;»

      class User { void use(Middle middle) { middle.open(); } }
    `,
  },
  {
    name: 'widens a class that only a carried import names',
    args: { symbol: 'Second', to: 'src/com/app' },
    files: `
      //- src/com/shop/Util.java
      package com.shop;

      «|public »class Util { public static int one() { return 1; } }
      //- src/com/shop/First.java
      package com.shop;

      «import static com.shop.Util.one;

      |»class First {}«

      class Second { int n = one(); }|»
      //- src/com/app/Second.java
      «|package com.app;

      import static com.shop.Util.one;

      class Second { int n = one(); }»
    `,
  },
  {
    name: 'takes a second top-level class out of its file',
    args: { symbol: 'Line', to: 'src/com/shop/' },
    files: `
      //- src/com/shop/Order.java
      /* Copyright the authors. */
      package com.shop;

      import java.util.List;
      «import java.util.Map;
      |»
      public class Order { List<Line> lines; }«

      /** One row. */
      class Line { Map<String, List<String>> notes; }|»
      //- src/com/shop/Line.java
      «|/* Copyright the authors. */

      package com.shop;

      import java.util.List;
      import java.util.Map;

      /** One row. */
      class Line { Map<String, List<String>> notes; }»
    `,
  },
  {
    name: 'takes a package-private nested class to another package',
    args: { symbol: 'Room.Lamp', to: 'src/com/parts/Lamp.java' },
    files: `
      //- src/com/home/Room.java
      package com.home;«|

      import com.parts.Lamp;»

      public class Room {
        «private|public» static final int WATTS = 40;
        «|public »enum Mode { ON }
        private Lamp lamp = new Lamp();
      «
        /** Uses {@link #WATTS}. */
        static class Lamp {
          private int watts = WATTS;
          Mode mode;
        }
      |»
        int power() { return lamp.watts; }
      }
      //- src/com/home/Hall.java
      package com.home;«|

      import com.parts.Lamp;»

      class Hall { «Room.|»Lamp lamp; }
      //- src/com/parts/Lamp.java
      «|package com.parts;

      import com.home.Room;

      /** Uses {@link Room#WATTS}. */
      public class Lamp {
        public int watts = Room.WATTS;
        Room.Mode mode;
      }»
    `,
  },
  {
    name: 'takes out an inner class that does not need its outer object',
    args: { symbol: 'Room.Lamp', to: 'src/com/parts' },
    files: `
      //- src/com/home/Room.java
      package com.home;«|

      import com.parts.Lamp;»

      public class Room {
        Lamp lamp;«

        class Lamp {}|»
      }
      //- src/com/parts/Lamp.java
      «|package com.parts;

      public class Lamp {}»
    `,
  },
  {
    name: 'spells out a name that the file already has',
    args: { symbol: 'Date', to: 'src/com/time' },
    files: `
      //- src/com/«shop|time»/Date.java
      package com.«shop|time»;

      public class Date {}
      //- src/com/shop/Log.java
      package com.shop;

      «|import com.time.Date;
      »import java.util.*;

      class Log { List<Date> dates; java.util.Date now; }
    `,
  },
  {
    name: 'moves a package with its subpackages, wildcards and exports',
    args: { from: 'src/com/shop', to: 'src/org/store' },
    files: `
      //- src/module-info.java
      module shop {
        exports «com.shop|org.store»;
      }
      //- src/«com/shop|org/store»/package-info.java
      /** Sells. */
      package «com.shop|org.store»;
      //- src/«com/shop|org/store»/Item.java
      package «com.shop|org.store»;

      import «com.shop|org.store».tax.Rate;

      public class Item { Rate rate; Hidden hidden; }

      class Hidden {}
      //- src/«com/shop|org/store»/tax/Rate.java
      package «com.shop|org.store».tax;

      public class Rate {}
      //- src/com/app/Main.java
      package com.app;

      import «com.shop|org.store».*;

      class Main { Item item; }
    `,
  },
  {
    name: 'keeps the packages when a whole source folder moves',
    args: { from: 'src', to: 'core/src/main/java' },
    files: `
      //- «src|core/src/main/java»/com/shop/Item.java
      package com.shop;

      public class Item {}
    `,
  },
  {
    name: 'gives a class of the unnamed package its first clause',
    args: { from: 'src/Util.java', to: 'src/util/' },
    files: `
      //- src/«|util/»Util.java
      «|package util;

      »/** Helps. */
      public class Util {}
      //- src/Main.java
      «|import util.Util;

      »class Main { Util util; }
    `,
  },
];
